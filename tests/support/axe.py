"""Ask axe-core what is wrong with a page."""

from tests.support.needs import ROOT, missing

AXE = ROOT / ".tools/node_modules/axe-core/axe.min.js"
_CHECK = """return axe.run({ preload: false, resultTypes: ["violations"], ...arguments[0] })
    .then(({ violations }) => violations.filter(({ impact }) => ["serious", "critical"].includes(impact)))
    .then((found) => found.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`))"""


def serious_faults(visitor):
    """Only the colours differ in the dark."""
    return contrast_faults(visitor, "dark") + _faults(visitor, "light", {})


def contrast_faults(visitor, theme):
    return _faults(visitor, theme, {"runOnly": ["color-contrast", "link-in-text-block"]})


def _faults(visitor, theme, options):
    if not AXE.exists():
        missing("axe-core: npm install --no-save --prefix .tools axe-core@4")
    if not visitor.run("return Boolean(window.axe)"):
        visitor.run(AXE.read_text())
    visitor.prefer(theme)
    return visitor.run(_CHECK, options)


def open_in_play(visitor, page):
    """With all that it can show on show. Long lists of like things are cut short."""
    visitor.open(page)
    if visitor.all("#hive"):
        visitor.wait_for(visitor("#hive").is_displayed)
        visitor.guess(
            *visitor.run("return bee.puzzle.answers.filter((a, i) => !i || a.isPangram).map((a) => a.word)")
        )
    if visitor.all("#next-hint") and visitor("#next-hint").is_displayed():
        visitor.run("place([5, 6, 7, 8, 9]); giveHint(); giveHint(); tracer.tap(20)")
    if visitor.all("#hint"):
        visitor.run("for (const [path] of [...pathsByWord.values()].slice(3)) submit(path); tracer.tap(0)")
        visitor.run("countStarts(); giveWord(); giveLetter()")
    if visitor.all("#pencil"):
        visitor.run("typeLetter('Q'); check('grid'); reveal('letter'); $('#pencil').click(); typeLetter('X')")
    visitor.unfold()
    if visitor.all("#hive"):
        visitor.wait_for(lambda: visitor.all("#answers li"))
    visitor.run("document.querySelectorAll(':is(figure, li):nth-child(n + 12)').forEach((e) => e.remove())")
