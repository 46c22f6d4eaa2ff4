"""The manual as the site shows it."""

import re

from harness import ROOT

READ_PAGE = """
const article = document.querySelector("article").cloneNode(true);
const all = (selector, root) => [...root.querySelectorAll(selector)];
const links = all(".manual a", document).map((link) => link.getAttribute("href"));
const anchors = all("[data-anchor]", article).map((heading) => heading.dataset.anchor);
const text = all("h1, h2, h3, h4, p, li, th, td, pre", article).map((part) => part.textContent);
for (const code of all("code", article)) code.replaceWith("CODE");
const prose = all("h1, h2, h3, h4, p, li, th, td", article).map((part) => part.textContent);
return { links, anchors, text: text.join("\\n"), prose: prose.join("\\n") };
"""

# Shows the notice in place of the open page's article, and returns each block's HTML.
RENDER = """
return import("./pages/manual/markdown.js").then(({ blocksOf }) => {
    const blocks = blocksOf(arguments[0], (target) => `#${decodeURI(target)}`);
    document.querySelector("article").replaceChildren(...blocks);
    return blocks.map((block) => block.outerHTML.replace(/\\n(?=<)|(?<=>)\\n/g, ""));
});
"""


def render(browser, contest, text):
    browser.open(contest, "#/docs")
    browser.find("article h1")
    return browser.run(RENDER, contest.ok("set_notice", token=contest.admin, text=text)["html"])


def test_every_page_is_whole_with_no_markdown_showing_and_no_broken_link(serve, browser):
    browser.open(serve(), "#/docs")
    browser.find("#page h1")
    links, places = set(), set()
    for path in sorted((ROOT / "docs").glob("*.md")):
        browser.go(f"#/docs/{path.stem}")
        browser.find("article h1")
        page = browser.run(READ_PAGE)
        assert not re.findall(r".*(?:`|\*\*|\]\(|\|).*|^(?:#+|-) .*", page["prose"], re.M), path
        source = re.sub(r"^```.*|\]\(\S+?\)", " ", path.read_text(), flags=re.M)
        assert re.findall("[A-Za-z]", page["text"]) == re.findall("[A-Za-z]", source), path
        links |= {link for link in page["links"] if not link.startswith("http")}
        places |= {f"#/docs/{path.stem}?section={anchor}" for anchor in page["anchors"]}
        places.add(f"#/docs/{path.stem}")
    assert "#/docs/bots?section=koth-match" in links
    assert links - places == set()
    listed = {link.get_dom_attribute("href") for link in browser.all("details > ul > li > a")}
    assert listed == {place for place in places if "?" not in place}


def test_a_link_to_a_section_scrolls_to_it(serve, browser):
    browser.open(serve(), "#/docs/protocol")
    browser.click("article a", "koth match --json")
    heading = browser.find("h2:focus", "koth match")
    assert 0 <= browser.run("return arguments[0].getBoundingClientRect().top", heading) < 100


def test_markdown_becomes_the_elements_that_it_means(serve, browser):
    text = (
        "## A, `b`\n## A b\n    <i>\n\n3. x\n   y\n4. **z**\n\n| | |\n|-|-|\n| `a\\|b` | [c](d) |"
    )
    assert render(browser, serve(), text) == [
        '<h2 data-anchor="a-b">A, <code>b</code></h2>',
        '<h2 data-anchor="a-b-1">A b</h2>',
        '<pre tabindex="0"><code>&lt;i&gt;</code></pre>',
        '<ol start="3"><li>x\ny</li><li><strong>z</strong></li></ol>',
        '<div class="manual-table" tabindex="0"><table><tbody><tr><td><code>a|b</code></td>'
        '<td><a href="#d">c</a></td></tr></tbody></table></div>',
    ]


def test_nested_lists_quotes_and_emphasis_are_understood(serve, browser):
    assert render(browser, serve(), "- a\n  - *b*\n\n> [c](é) `\\|`\n\n---") == [
        "<ul><li>a<ul><li><em>b</em></li></ul></li></ul>",
        '<blockquote><p><a href="#é">c</a> <code>\\|</code></p></blockquote>',
        "<hr>",
    ]


def test_raw_html_and_images_stay_text(serve, browser):
    assert render(browser, serve(), "<div>a</div>\n\nb <i>c</i> ![d](icon.svg)") == [
        "<p>&lt;div&gt;a&lt;/div&gt;</p>",
        "<p>b &lt;i&gt;c&lt;/i&gt; d</p>",
    ]


def test_columns_are_aligned_without_inline_styles(serve, browser):
    [table] = render(browser, serve(), "| a | b | c |\n|:-|:-:|-:|\n| 1 | 2 | 3 |")
    assert "style" not in table
    script = """return [...document.querySelectorAll("th, td")].map(
        (cell) => getComputedStyle(cell).textAlign)"""
    assert browser.run(script) == ["left", "center", "right"] * 2


def test_a_block_of_code_is_copied_without_its_last_line_end(serve, browser):
    browser.open(serve(), "#/docs/rounds")
    browser.click(".code-block button")
    copied = browser.run("return getSelection().toString()")
    assert copied.startswith('{"schedule"') and copied.endswith("}}")


def test_a_browser_library_is_served_with_its_licence(serve):
    licence = serve().fetch("/lib/codemirror/LICENSE.txt")
    assert licence.headers["Content-Type"] == "text/plain; charset=utf-8"
    assert b"Marijn Haverbeke" in licence.body and b"Permission is hereby granted" in licence.body
