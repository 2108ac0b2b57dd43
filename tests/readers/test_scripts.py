import pytest
from lxml import etree, html

from rrl_cli.readers.scripts import from_mathml, lowered, raised


@pytest.mark.parametrize(
    ("text", "above", "below"),
    [
        ("12", "¹²", "₁₂"),
        ("− 3", "⁻³", "₋₃"),
        ("2+", "²⁺", "₂₊"),
        ("n", "ⁿ", "ₙ"),
        ("2. ", "². ", "₂. "),
        ("0.75", "^{0.75}", "_{0.75}"),
        ("1 2", "^{1 2}", "_{1 2}"),
        (" max", " ^{max}", " _{max}"),
        ("th", "th", "_{th}"),
        ("®", "®", "®"),
        ("", "", ""),
    ],
)
def test_a_script_stays_apart_from_the_line(text, above, below):
    assert (raised(text), lowered(text)) == (above, below)


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<mfrac><mn>3</mn><mn>4</mn></mfrac>", "3/4"),
        ("<mn>2</mn><mfrac><mn>3</mn><mn>4</mn></mfrac>", "2 3/4"),
        ("<mfrac><mn>3</mn><mn>4</mn></mfrac><mi>x</mi>", "(3/4)x"),
        ("<mfrac><mrow><mi>a</mi><mo>+</mo><mn>1</mn></mrow><mrow><mn>2</mn><mi>b</mi></mrow></mfrac>", "(a+1)/(2b)"),
        ("\n <msup>\n  <mn>10</mn>\n  <mrow><mo>-</mo><mn>4</mn></mrow>\n </msup>\n", "10⁻⁴"),
        ("<msubsup><mi>R</mi><mi>adj</mi><mn>2</mn></msubsup>", "R_{adj}²"),
        ("<msqrt><mi>n</mi><mo>+</mo><mn>1</mn></msqrt>", "√(n+1)"),
        ("<mroot><mn>8</mn><mn>3</mn></mroot>", "³√8"),
        ("<mover><mi>x</mi><mo>¯</mo></mover>", "x\u0304"),
        ("<mmultiscripts><mi>C</mi><mprescripts></mprescripts><none></none><mn>14</mn></mmultiscripts>", "¹⁴C"),
        ("<mfenced><mn>1</mn><mn>2</mn></mfenced>", "(1,2)"),
        ("<mtable><mtr><mtd><mn>1</mn></mtd><mtd><mn>2</mn></mtd></mtr><mtr><mn>3</mn></mtr></mtable>", "1 2; 3"),
        ("<semantics><mi>y</mi><annotation>y in TeX</annotation></semantics>", "y"),
    ],
)
def test_mathml_keeps_its_structure(markup, text):
    assert from_mathml(etree.fromstring(f'<math xmlns="http://www.w3.org/1998/Math/MathML">{markup}</math>')) == text
    assert from_mathml(html.fromstring(f"<p><math>{markup}</math> tail</p>")[0]) == text


def test_a_fraction_does_not_join_the_number_before_it():
    assert from_mathml(etree.fromstring("<p>2<math><mfrac><mn>1</mn><mn>3</mn></mfrac></math></p>")[0]) == " 1/3"
