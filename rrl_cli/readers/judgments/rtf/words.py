"""The control words of RTF that bear on a document's text."""

from __future__ import annotations

from rrl_cli.readers.layout.cues import words

SIGNS = {"tab": "\t", "line": "\n", "emdash": "—", "endash": "–", "bullet": "•", "~": "\xa0", "_": "-", "-": ""}
SIGNS |= {"lquote": "‘", "rquote": "’", "ldblquote": "“", "rdblquote": "”"}
SIGNS |= dict.fromkeys(words("emspace enspace qmspace page column"), " ")
BREAKS = words("par sect cell nestcell row") | {"\n", "\r"}

# Each of these turns the rest of its group into a flow of text of its own.
STORIES = {"footnote": "note", "listtext": "number", "pntext": "number", "fldinst": "field", "title": "title"}
STORIES |= {"fonttbl": "fonts", "stylesheet": "styles", "info": "properties", "annotation": "comments"}
STORIES |= {"shptxt": "body", "dptxbxtext": "body", "moMath": "equations"}
STORIES |= {f"{place}{page}": "running heads" for place in ("header", "footer") for page in ("", "l", "r", "f")}

# Pictures, settings, index entries, and copies of what is read elsewhere.
PASSED_OVER = words(
    """
    pict nonshppict mmathPict colortbl listtable listoverridetable revtbl filetbl sp shprslt nonesttables xe tc pn
    pntxta pntxtb ftnsep ftnsepc ftncn aftnsep aftnsepc aftncn
    """
)
CODE_PAGES = {"mac": 10000, "pc": 437, "pca": 850}
FORMATS = words(
    """
    bin u uc chftn fldrslt f deff fcharset cpg ansicpg plain pard s cs ds ts ilvl li ri super sub up dn nosupersub v
    deleted strike striked shpinst do upr ud af loch hich dbch ltrch rtlch
    """
)
WORDS = sorted(word for word in {*SIGNS, *BREAKS, *STORIES, *PASSED_OVER, *CODE_PAGES, *FORMATS} if word.isalpha())
