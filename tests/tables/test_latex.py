"""A LaTeX tabular as a table."""

import numpy as np
import pytest

from tests.tables.reading import read


def test_ampersands_and_backslashes_alone_make_no_latex():
    assert read("a,b\nx&y\\\\z,1\nx&w\\\\z,2\n").frame.b.tolist() == [1, 2]


LATEX = r"""\begin{table}[h] \centering \caption{Who buys? 50\% do}
\begin{tabular}{|p{2cm}|r|c|} \toprule % the head
\textbf{V\^{a}rst\u{a}} & $x_{1}$ & {\bf R\&D} \\ \midrule
\multirow{2}{*}{$\leq 30$} & $-1.5$ & $+$ \\[2pt]
  & 2.5 & \multicolumn{1}{c|}{$-$} \\ \cline{1-2}
31--40 & 4 & $+$ \\
\bottomrule
\end{tabular} \end{table}"""


@pytest.mark.parametrize("text", [LATEX, "\n".join(LATEX.splitlines()[2:6])])
def test_a_latex_tabular_is_a_table(text):
    assert read(text).frame.to_dict("list") == {
        "Vârstă": ["≤ 30", "≤ 30", "31–40"],
        "x1": [-1.5, 2.5, 4],
        "R&D": ["+", "-", "+"],
    }


def latex_column(cells):
    rows = "".join(rf"{cell} & {'ab'[at % 2]} \\ " for at, cell in enumerate(cells))
    return read(rf"\begin{{tabular}}{{cc}} v & y \\ {rows} \end{{tabular}}").frame["v"].tolist()


def test_a_latex_formula_of_plain_numbers_is_its_value():
    values = {
        r"$\frac{1}{4}$": 0.25,
        r"$-\dfrac{3}{8}$": -0.375,
        r"$\tfrac12$": 0.5,
        r"$2\frac{1}{8}$": 2.125,
        r"$10^{2}$": 100,
        r"$2^5$": 32,
        r"$1.5 \times 10^{-3}$": 0.0015,
        r"$3\cdot 10^4$": 30000,
        r"$\sqrt{2}$": 1.41421356237,
        "--": np.nan,
    }
    assert latex_column(values) == pytest.approx([*values.values()], nan_ok=True)


@pytest.mark.parametrize(
    "cell",
    [
        r"\frac{1}{0}",
        r"\frac{1+1}{2}",
        r"2^{0.5}",
        r"2^{1+2}",
        r"\sqrt[3]{8}",
        r"101_2",
        r"\binom{4}{2}",
        r"\sqrt{1+3}",
        r"0.\overline{3}",
        r"\log 2",
    ],
)
def test_another_latex_formula_is_no_number(cell):
    assert isinstance(latex_column([f"${cell}$"] * 4)[0], str)
