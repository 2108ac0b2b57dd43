"""What `rrl train` will do, worked out from its corpora and options before anything is loaded or downloaded."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from rrl_cli.annotate.features import features_for
from rrl_cli.core.errors import CorpusError, UsageError
from rrl_cli.core.labels import KNOWN, Label, describe
from rrl_cli.core.records import Kind
from rrl_cli.core.reporting import SILENT
from rrl_cli.core.settings import CalibrationSettings, Device, Runtime
from rrl_cli.corpus.checks import problems
from rrl_cli.corpus.named import Corpus, documents_of, hold_out, labelled_documents, labels_of
from rrl_cli.corpus.renaming import LabelMap, respelt, spellings
from rrl_cli.model.contents import CardText, CorpusUse, Description, Model
from rrl_cli.model.names import open_model
from rrl_cli.training import starts
from rrl_cli.training.calibrate import SPACE_USE
from rrl_cli.training.defaults import (
    Documents,
    NetworkChoices,
    Start,
    TrainingChoices,
    check_head_only,
    inherited_settings,
    network_settings,
    training_settings,
)
from rrl_cli.training.gold import answers_for, uses

TELLING_SENTENCES = 50
FEW_DOCUMENTS = 20  # with fewer, a dev set would cost much of the corpus, and still be too small to judge by


@dataclass(frozen=True, slots=True)
class Training:
    """With no `dev`, some of `train` is held out.

    `base` is the model to fine-tune, `teacher` one to imitate, and `unlike` text that the new one should warn of.
    `calibrate_on` takes the place of `dev` in calibration, and the scores on `test` go into the card.
    """

    train: Sequence[Corpus]
    dev: Sequence[Corpus]
    network: NetworkChoices
    training: TrainingChoices
    calibration: CalibrationSettings
    runtime: Runtime
    base: Model | None = None
    teacher: Model | None = None
    unlike: Sequence[Corpus] = ()
    card: CardText = field(default_factory=CardText)
    calibrate_on: Sequence[Corpus] = ()
    test: Sequence[Corpus] = ()
    kind: Documents | None = None
    renames: LabelMap = field(default_factory=LabelMap)

    def relabelled(self, change: Callable[[Sequence[Corpus]], list[Corpus]]) -> Training:
        train, dev, calibrate_on, test = map(change, (self.train, self.dev, self.calibrate_on, self.test))
        return replace(self, train=train, dev=dev, calibrate_on=calibrate_on, test=test)

    @property
    def wants_space(self) -> bool:
        """A label space is trained if it is asked for, or if the model that training starts from reranks by default."""
        if self.calibration.space_steps is None:
            return bool(self.calibration.embedder or (self.base and self.base.calibration.rerank))
        return self.calibration.space_steps > 0


@dataclass(frozen=True, slots=True)
class Plan:
    """`job` has its start, its dev set and the model's spelling of the labels. Only a few corrections have no dev set.

    `held_out` says that dev was taken from the training corpora.
    """

    job: Training
    about: Description
    held_out: bool
    warnings: list[str]


def plan(job: Training) -> Plan:
    check_head_only(job.training, job.base.description.network if job.base else None)
    job.renames.check([*job.train, *job.dev, *job.calibrate_on, *job.test])
    job = job.relabelled(job.renames.applied)
    if not (job.teacher or labels_of(job.train)):
        raise CorpusError("--map leaves no label to learn.")
    kind, named = _kind(job), job.base is not None
    if not (named or job.network.names_one):
        job = _from_shipped(job, kind)
    narrowed = job.base is not None and job.renames.removes_any(job.base.description.codes)
    correcting = _is_few_corrections(job) and not narrowed and (named or not _is_a_coarser_scheme(job))
    labels = _labels(job, keeps_all=(named or correcting) and not narrowed)
    codes = [label.code for label in labels]
    job = job.relabelled(lambda corpora: respelt(corpora, codes))
    if held_out := not (job.dev or correcting):
        train, dev = hold_out(job.train, job.training.seed)
        job = replace(job, train=train, dev=dev)
    _check_labels(job, codes)
    warnings = problems(
        documents_of(job.train),
        documents_of(job.dev),
        () if correcting else codes,
        taught=bool(job.teacher),
        test=documents_of(job.test),
    )
    return Plan(job, job.card.applied_to(_describe(job, labels, kind, correcting)), held_out, warnings)


def inherited_corpora(base: Description) -> tuple[CorpusUse, ...]:
    return tuple(use for use in base.corpora if use.use in ("training", SPACE_USE))


def _kind(job: Training) -> Kind | None:
    if job.kind:
        return "judgment" if job.kind is Documents.judgment else "abstract" if job.kind is Documents.abstract else None
    return starts.kind_of(job.train) or (job.base.description.kind if job.base else None)


def _from_shipped(job: Training, kind: Kind | None) -> Training:
    name = starts.nearest_kind(job.train, kind)
    if starts.trains_large(job.runtime.device):
        return replace(job, base=open_model(name))
    return replace(job, base=open_model(f"{name}-fast"), runtime=replace(job.runtime, device=Device.cpu))


def _in_labels_of(model: Model, corpora: Sequence[Corpus]) -> bool:
    return {label.casefold() for label in labels_of(corpora)} <= {code.casefold() for code in model.description.codes}


def _is_few_corrections(job: Training) -> bool:
    """Whether it is a few documents in the start's labels, and no option asks for what only a dev set can give."""
    if not job.base or job.dev or job.calibrate_on or job.teacher or job.training.head_only:
        return False
    settings = job.calibration
    as_it_is = (
        job.network == NetworkChoices()
        and (settings.target_accuracy, settings.balance) == (CalibrationSettings().target_accuracy, None)
        and not (settings.embedder or settings.space_steps)
    )
    distinct = {tuple(document.sentences) for document in labelled_documents(job.train)}
    return as_it_is and len(distinct) < FEW_DOCUMENTS and _in_labels_of(job.base, job.train)


def _is_a_coarser_scheme(job: Training) -> bool:
    """Whether whole documents get by on so few of the start's labels that those must be all that is wanted."""
    golds = [gold for document in labelled_documents(job.train) for gold in document.labels]
    few = job.base is not None and 1 < len(spellings(job.train)) <= len(job.base.description.codes) / 3
    return few and len(golds) >= TELLING_SENTENCES and all(golds)


def _labels(job: Training, keeps_all: bool) -> tuple[Label, ...]:
    """The corpora's labels, or the teacher's if they have none.

    Where the start has all of them, they are spelt its way, and with `keeps_all` the new model has its others too.
    """
    used = spellings(job.train)
    source = job.base if used or keeps_all else job.teacher
    inherited = {label.code: label for label in source.description.labels} if source else {}
    if source and _in_labels_of(source, job.train):
        if keeps_all or not used:
            return source.description.labels
        used = spellings(respelt(job.train, list(inherited)))
    if len(used) < 2:
        raise CorpusError(f"The corpus has only the label {min(used)}, and a classifier needs at least two.")
    ordered = [code for code in inherited | KNOWN if code in used]
    return tuple(inherited.get(code) or describe(code) for code in [*ordered, *sorted(set(used) - set(ordered))])


def _check_labels(job: Training, codes: list[str]) -> None:
    for corpora in filter(None, (job.dev, job.calibrate_on, *([corpus] for corpus in job.test))):
        answers_for(corpora, codes, SILENT)  # refuses a corpus in another scheme
    if job.teacher:
        taught = {code.casefold() for code in job.teacher.description.codes}
        if lacking := sorted(code for code in codes if code.casefold() not in taught):
            raise UsageError(f"--teacher {job.teacher.name} cannot teach labels that it lacks: {', '.join(lacking)}.")


def _describe(job: Training, labels: tuple[Label, ...], kind: Kind | None, correcting: bool) -> Description:
    base, start = job.base.description if job.base else None, Start.NONE
    features = features_for([label.code for label in labels])
    if base:
        network = inherited_settings(job.network, base.network, features if job.training.new_head else None)
        known = all(label.code in base.codes for label in labels)
        start = Start.FEW_CORRECTIONS if correcting else Start.SAME_LABELS if known else Start.NEW_LABELS
    else:
        network = network_settings(job.network, job.training.seed, features)
    earlier = inherited_corpora(base) if base else ()
    about = Description(
        labels,
        network,
        training_settings(job.training, network, start),
        corpora=earlier + uses(job.train, "training", earlier) + uses(job.dev, "dev") + uses(job.unlike, "contrast"),
        parent=job.base.tag if job.base else "",
        teacher=job.teacher.tag if job.teacher else "",
    )
    return about if about.kind and not job.kind else replace(about, kind=kind)
