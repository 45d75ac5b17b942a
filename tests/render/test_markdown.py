"""A rules page is rendered in a mail's HTML part, and can bring nothing harmful into it."""

import html
import re

import pytest

from pbem.render.body import Body, Content
from pbem.render.pages import Page, page_html
from pbem.render.templates import Templates


def unstyled(page):
    return re.sub(' style="[^"]*"|\n', "", page)


@pytest.mark.parametrize(("ruleset", "tables"), [("desert", 3), ("timbuktu", 2)])
def test_a_shipped_page_keeps_every_word_and_shows_no_markdown(ruleset, tables):
    source = Templates(None).rules_page(ruleset)
    page = page_html(source)
    shown = html.unescape(re.sub("<[^>]*>", " ", page))
    assert re.findall(r"\w+", shown) == re.findall(r"\w+", source)
    assert not re.search(r"[#*|`]|--", shown)
    assert page.count("<table ") == tables


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ("## Cards\n- **one**\n- `2`", "<h2>Cards</h2><ul><li><strong>one</strong></li><li><code>"),
        ("<script>x()</script>", "<p>&lt;script&gt;x()&lt;/script&gt;</p>"),
        ("a <img src=x> b", "<p>a &lt;img src=x&gt; b</p>"),
        ("[a](javascript:x())", "<p>[a](javascript:x())</p>"),
        ("![map](https://example.org/m)", '<p>!<a href="https://example.org/m">map</a></p>'),
    ],
)
def test_only_markdown_becomes_markup(markdown, expected):
    assert unstyled(page_html(markdown)).startswith(expected)


def test_a_column_keeps_its_alignment():
    assert re.search('<td style="[^"]*border[^"]*;text-align:right">', page_html("|a|\n|-:|\n|1|"))


def test_a_heading_or_cell_that_would_read_as_a_command_is_guarded():
    note = Page("# resign\n\n| a |\n|---|\n| resign |")
    report = Body(Templates(None), Content([note]), lambda x: f"({x})" if x == "resign" else x)
    page = unstyled(report.html(False, "a@example.org", ""))
    assert "<h1>(resign)</h1>" in page
    assert "<td>(resign)</td>" in page


def test_only_a_page_is_rendered_and_only_in_the_html_part():
    report = Body(Templates(None), Content(["# Chat", Page("# Rules")]))
    page = unstyled(report.html(False, "a@example.org", ""))
    assert "<div># Chat</div></td></tr></table><h1>Rules</h1>" in page
    assert "# Chat\n\n# Rules\n" in report.text()
