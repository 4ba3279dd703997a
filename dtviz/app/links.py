"""Links: every setting by its name in one, and reading them from one."""

from collections.abc import Mapping
from typing import Any

from dtviz import registry
from dtviz.app.setting import Setting, Values, declared_in, option, switch
from dtviz.app.study import GROWTH, Study
from dtviz.engine import CRITERIA
from dtviz.text import Message, languages, shorten


class Shared:
    """How every page is shown. A topic's `shown.py` has the like for its own page."""

    lang = option(*languages()).optional()
    hide_settings = switch()


# A link with this parameter names its study in full. Any other means what `older_links` says.
WHOLE = {"study": "1"}
OF_STUDY = [*declared_in(Study), *GROWTH.values()]
_OF_PAGES = [Shared, *(module.Parameters for module in registry.parts("parameters"))]
SETTINGS: Mapping[str, Setting[Any]] = {
    setting.name: setting
    for setting in [*OF_STUDY, *(one for page in _OF_PAGES for one in declared_in(page))]
}


def from_link(parameters: Mapping[str, str]) -> tuple[Study, Values, list[Message]]:
    """The study, how pages show it, and a notice for each value that the link got wrong."""
    study, shown, notices = Study(), Values(), []
    for name, text in parameters.items():
        if (setting := SETTINGS.get(name)) and text:
            try:
                value = setting.read(text)
            except ValueError:
                notices.append(wrong_in_link(name, text))
                continue
            if setting in OF_STUDY:
                study = study.having(setting, value)
            else:
                shown = shown.having(setting, value)
    if study.criterion and not study.task and CRITERIA[study.criterion].task == "regression":
        study = study.having(Study.task, "regression")
    return study, shown, notices


def to_link(study: Study, shown: Values) -> dict[str, str]:
    """The parameters that open this study on any page, always in the same order."""
    written = study.to_link() | shown.to_link()
    return {name: written[name] for name in SETTINGS if name in written} | WHOLE


def wrong_in_link(name: str, text: str) -> Message:
    return Message("link.wrong", name=name, value=shorten(text))
