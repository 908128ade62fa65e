"""Jupyter's Markdown as HTML that needs no script, font or network: each formula is drawn as SVG."""

import re
from collections.abc import Callable
from functools import cache
from html import escape, unescape
from typing import Any
from urllib.parse import unquote
from xml.etree.ElementTree import tostring

import ziamath
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

_SIZE = 48  # formulas are drawn this large, then scaled to the text round them
_NEGATIVE = re.compile(r"([(\[,=]|\\approx) ?- ?")  # ziamath would space this minus as a subtraction


def anchor(heading: str) -> str:
    """One name for a heading, whether a link spells it as JupyterLab does or as a code host does."""
    return "-".join(re.findall(r"\w+", re.sub(r"['’]", "", unquote(heading).lower())))


@cache
def _drawing(tex: str, inline: bool) -> tuple[str, list[str]]:
    """The formula, and the outlines of the symbols that it refers to."""
    try:
        svg = ziamath.Latex(_NEGATIVE.sub(r"\1{-}", tex), size=_SIZE, inline=inline, color="currentColor").svgxml()
    except Exception as error:  # the TeX parser's errors share no other base
        raise ValueError(f"The formula ${tex}$ cannot be typeset ({type(error).__name__}).") from None
    _, top, width, height = (float(number) / _SIZE for number in svg.attrib["viewBox"].split())
    style = f"width:{width:.2f}em;vertical-align:{-top - height:.2f}em"
    svg.attrib = {"viewBox": svg.attrib["viewBox"], "style": style, "role": "img", "aria-label": tex}
    outlines = svg.findall("symbol")
    for outline in outlines:
        svg.remove(outline)
    drawing, *glyphs = (tostring(element, encoding="unicode") for element in (svg, *outlines))
    return f'<span class="{"math" if inline else "math display"}">{drawing}</span>', glyphs


class Typesetter(IPythonRenderer):
    """Sets one page. `address` says where a link leads among the handouts, or None if nowhere."""

    def __init__(self, address: Callable[[str], str | None]) -> None:
        super().__init__(escape=False)
        self._address = address
        self._glyphs: dict[str, None] = {}

    def markdown(self, source: str) -> str:
        return MarkdownWithMath(renderer=self).render(source)

    def glyphs(self) -> str:
        """The outline of each symbol that the page's formulas use, once. The page must hold this."""
        return f'<svg class="glyphs" aria-hidden="true">{"".join(self._glyphs)}</svg>'

    def _formula(self, tex: str, inline: bool) -> str:
        drawing, glyphs = _drawing(" ".join(tex.split()), inline)
        self._glyphs |= dict.fromkeys(glyphs)
        return drawing

    def inline_math(self, body: str) -> str:
        return self._formula(body, inline=True)

    def block_math(self, body: str) -> str:
        return self._formula(body, inline=False)

    def latex_environment(self, name: str, body: str) -> str:
        return self.block_math(rf"\begin{{{name}}}{body}\end{{{name}}}")

    def heading(self, text: str, level: int, **attrs: Any) -> str:
        return f'<h{level} id="{anchor(unescape(re.sub("<[^>]*>", "", text)))}">{text}</h{level}>\n'

    def link(self, text: str, url: str, title: str | None = None) -> str:
        address = self._address(url)
        return text if address is None else f'<a href="{escape(address)}">{text}</a>'
