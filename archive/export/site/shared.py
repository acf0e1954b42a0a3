"""What belongs to no one game: Home, the credits, the page for progress, the feed and the sitemap."""

from datetime import UTC, date, datetime, time
from functools import partial
from html import escape
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from archive import stored_words
from archive.export.credits import credits_for
from archive.export.site.pages import Pages, Source, Texts, Values
from archive.formatting import to_json
from archive.words.stock import SCOWL_COPYRIGHT, has_a_wide_dictionary

_ICON_SIDES = (192, 512)
_DAYS_IN_FEED = 30
"""Of each game."""


def add_pages(pages: Pages, source: Source) -> None:
    pages.files("static", None, lambda: pages.renderer.static)
    pages.files("pictures", None, lambda: _pictures(pages))
    pages.page("index.html", "home.html", {"cards": {name: pages.entries[name].card for name in pages.menu}})
    pages.page("credits.html", "credits.html", _credits(pages, source))
    pages.page("progress.html", "progress.html", {})
    pages.files("404.html", None, partial(_missing_page, pages))
    if url := source.config.url:
        latest = [one for entry in pages.entries.values() for one in entry.editions[-_DAYS_IN_FEED:]]
        days = sorted(
            ((edition.when, edition.calendar.game, edition.stored.theme) for edition in latest), reverse=True
        )
        pages.files("feed.xml", days, lambda: {"feed.xml": _feed(pages, url, days)})
        sitemap = partial(pages.render, "sitemap.xml", "sitemap.xml", {"routes": pages.routes})
        pages.files("sitemap.xml", pages.routes, sitemap)


def _missing_page(pages: Pages) -> Texts:
    """Render the page, which without the site's address counts on standing in for a day's page."""
    root = urlsplit(pages.config.url).path if pages.config.url else "../"
    return pages.render("404.html", "404.html", {"root": root})


def _pictures(pages: Pages) -> Texts:
    """For link previews, and for a phone's home screen."""
    from archive.export.site import pictures

    site = pages.renderer
    logo = pages.config.logo
    icons = {side: f"icon-{side}.png" for side in _ICON_SIDES}
    manifest = {
        "name": site.title,
        "lang": site.language.code,
        "start_url": "index.html",
        "display": "standalone",
        "icons": [
            {"src": name, "sizes": f"{side}x{side}", "type": "image/png"} for side, name in icons.items()
        ],
    }
    files: dict[str, str | bytes] = {name: pictures.icon(side, logo) for side, name in icons.items()}
    if pages.config.url:
        files["preview.png"] = pictures.preview(
            site.title, [site.names[game].title for game in pages.menu], logo
        )
    return files | {"site.webmanifest": to_json(manifest)}


def _credits(pages: Pages, source: Source) -> Values:
    used = {name for entry in pages.entries.values() for name in entry.word_lists}
    credits = credits_for(source.connection, used)
    languages = {stored_words.language_of(source.connection, name) for name in used}
    has_scowl = any(map(has_a_wide_dictionary, languages))  # the bonus words are from it too
    return {"credits": credits, "scowl_notice": has_scowl and SCOWL_COPYRIGHT.read_text(encoding="utf-8")}


def _feed(pages: Pages, url: str, days: list[tuple[date, str, str | None]]) -> str:
    """Its dates are those of the days, so the time of the export changes nothing."""
    from feedgenerator import Atom1Feed

    site = pages.renderer
    config = pages.config
    zone = ZoneInfo(config.time_zone) if config.time_zone else UTC
    feed = Atom1Feed(
        site.title, url, config.about, config.language, author_name=site.title, feed_url=f"{url}feed.xml"
    )
    for day, game, theme in days:
        names = site.names[game]
        link = f"{url}{game}/{day}.html"
        title = site.language.gettext("{game}, {day}", game=names.title, day=day)
        title += f": {theme}" if theme else ""
        began = datetime.combine(day, time(), zone)
        feed.add_item(title, link, escape(names.description), pubdate=began, unique_id=link)
    if not days:
        feed.latest_post_date = partial(datetime.fromtimestamp, 0, UTC)  # or it would ask the clock
    return str(feed.writeString("utf-8"))
