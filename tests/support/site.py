"""Look at an exported folder."""

import json
import re


def contents(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def broken_links(folder):
    """What cannot be found among all that the home page leads to, the Bee's data included."""
    reached, broken = [(folder / "index.html").resolve()], []
    for page in reached:
        if not page.exists():
            broken.append(page)
        elif page.suffix == ".html":
            html = page.read_text()
            assert html.endswith("</html>\n")
            links = re.findall(r'(?:href|src)="(?!https?:)([^"#]*)', html)
            for settings in map(json.loads, re.findall(r'id="settings"[^>]*>(.*?)</script>', html)):
                links += [f"{settings['folder']}/{name}.json" for name in settings["files"]]
            reached += {(page.parent / link).resolve() for link in set(links)} - set(reached)
    return broken
