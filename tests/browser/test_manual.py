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


def test_every_page_is_whole_with_no_markdown_showing_and_no_broken_link(serve, browser):
    contest = serve()
    links, places = set(), set()
    for path in sorted((ROOT / "docs").glob("*.md")):
        browser.open(contest, f"#/docs/{path.stem}")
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


def test_a_link_to_a_section_scrolls_to_it(serve, browser):
    browser.open(serve(), "#/docs/protocol")
    browser.click("article a", "koth match --json")
    heading = browser.find("h2:focus", "koth match")
    assert 0 <= browser.run("return arguments[0].getBoundingClientRect().top", heading) < 100


def test_markdown_becomes_the_elements_that_it_means(serve, browser):
    text = (
        "## A, `b`\n## A b\n3. x\n   y\n4. **z**\n\n    <i>\n\n| | |\n|-|-|\n| `a\\|b` | [c](d) |"
    )
    browser.open(serve(), "#/docs")
    script = """return import("./pages/markdown.js").then(({ renderMarkdown }) =>
        renderMarkdown(arguments[0], (target) => `#${target}`).map((block) => block.outerHTML))"""
    assert browser.run(script, text) == [
        '<h2 data-anchor="a-b">A, <code>b</code></h2>',
        '<h2 data-anchor="a-b-1">A b</h2>',
        '<ol start="3"><li>x y</li><li><strong>z</strong></li></ol>',
        '<pre tabindex="0"><code>&lt;i&gt;</code></pre>',
        '<div class="manual-table" tabindex="0"><table><tbody><tr><td><code>a|b</code></td>'
        '<td><a href="#d">c</a></td></tr></tbody></table></div>',
    ]
