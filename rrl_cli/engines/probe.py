"""Invented text on which an engine is checked, and on which int8 sees how large each layer's inputs are."""

from rrl_cli.annotate import Annotated, annotate_given

PROBE = [
    "IN THE HIGH COURT OF NORTHAM, CIVIL APPEAL No. 412 of 2016. Between: Meera Vaz (Appellant) and Orlo Mills Ltd.",
    "1. On 3 March 2011 the appellant, who had worked at the mill for nine years, was dismissed without a hearing.",
    "The tribunal found that no inquiry had been held, and awarded her back wages of 48,000 with interest at 6%.",
    "The question is whether a notice under section 25(2)(b) of the Act must be served in writing.",
    "Learned counsel for the respondent submits that the claim was brought out of time and should have been rejected.",
    "It provides: “No workman shall be retrenched until he has been given one month's notice stating the reasons.”",
    "In Rao v. État (1998) 4 N.L.R. 77, at p. 81, this Court held that the burden lies on the employer.",
    "We cannot accept that argument.",
    "The evidence of PW-2 was not challenged, and nothing on the record shows that the letter was ever sent.",
    "For these reasons the appeal is allowed, the order below is set aside, and each party shall bear its own costs.",
    "Poor sleep is common among shift workers, but little is known about its effect on memory.",
    "We propose a simple method that learns sparse representations from unlabelled sensor data.",
    "In this randomised trial, 212 adults (mean age 41.3 years) received 3 mg of melatonin or placebo for 12 weeks.",
    "Recall improved more in the treated group (odds ratio 1.8; 95% CI 1.2 to 2.7; p < 0.01), with no serious events.",
    "Experiments on three public benchmarks show that our model outperforms strong baselines by a wide margin.",
    "These findings suggest that short naps may help, although larger studies are needed.",
]


def probe() -> list[Annotated]:
    """A document whose row is longer than any attention window, and a short one."""
    return [annotate_given(PROBE, judgment=True), annotate_given(PROBE[:3], judgment=True)]
