"""The commands of `loop req`, but for those that are a person's: approving and rejecting."""

import os
from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from typing import Any, Literal

from ._arguments import Headers, Pair, Script, Seconds, StrPath, Words, refuse
from ._record import decode
from ._reports import Adoption, Draft, History, LedgerReport, Outline
from ._session import call


class Ledger:
    """The ledger at or above a folder. A change to it is a draft, until a person approves it.

    The files of a flow are named from the project's folder.
    """

    def __init__(
        self, project: StrPath = ".", *, store: StrPath | None = None, connect: str | None = None
    ) -> None:
        self._place = {"project": os.path.abspath(project), "store": store, "connect": connect}

    def init(
        self,
        url: StrPath,
        *,
        run: str | None = None,
        viewport: Pair | None = None,
        storage_state: StrPath | None = None,
        wait_limit: Seconds | None = None,
        setup: str | None = None,
        latency: float | timedelta | None = None,
        now: str | date | None = None,
        timezone: str | None = None,
        locale: str | None = None,
        color_scheme: Literal["light", "dark"] | None = None,
        header: Headers = (),
    ) -> LedgerReport:
        """Connects the folder itself. Once there are requirements, another preview is a draft."""
        return decode(LedgerReport, call("init", ("url",), self._with(locals())))

    def propose(self, goal: Words) -> Draft:
        """Has the model draft requirements from a description."""
        return decode(Draft, call("propose", ("goal",), self._with(locals())))

    def adopt(self, id: str, warnings: str | Sequence[str] = ()) -> Adoption:
        """Drafts what an exploration saw to work, or what would settle these of its warnings."""
        return decode(Adoption, call("adopt", ("id",), self._with(locals())))

    def add(
        self,
        text: str,
        *,
        criteria: Words | None = None,
        script: Script | None = None,
        name: str | None = None,
        login: str | None = None,
        after: str | None = None,
        alone: bool = False,
    ) -> Draft:
        """Drafts a new requirement. With criteria it has a flow, which gets a trial."""
        if criteria is None:
            refuse(
                "without criteria", script=script, name=name, login=login, after=after, alone=alone
            )
        return decode(Draft, call("add", ("text",), self._with(locals())))

    def bind(
        self,
        id: str,
        criteria: Words,
        *,
        script: Script | None = None,
        name: str | None = None,
        login: str | None = None,
        after: str | None = None,
        alone: bool = False,
    ) -> Draft:
        """Drafts a flow for a requirement, in place of any that it has."""
        return decode(Draft, call("bind", ("id", "criteria"), self._with(locals())))

    def plan(self, id: str, *, max_observations: int = 3, max_actions: int = 6) -> Draft:
        """Has the model draft a requirement's flow, as `loop req bind` does with no criteria."""
        return decode(Draft, call("plan", ("id",), self._with(locals())))

    def revise(
        self,
        id: str,
        text: str,
        *,
        criteria: Words | None = None,
        script: Script | None = None,
        name: str | None = None,
        login: str | None = None,
        after: str | None = None,
        alone: bool = False,
    ) -> Draft:
        """Drafts a new wording, which drops the old flow. It takes a new one as `add` does."""
        if criteria is None:
            refuse(
                "without criteria", script=script, name=name, login=login, after=after, alone=alone
            )
        return decode(Draft, call("revise", ("id", "text"), self._with(locals())))

    def retire(self, id: str, reason: str) -> Draft:
        """Drafts the end of a requirement."""
        return decode(Draft, call("retire", ("id", "reason"), self._with(locals())))

    def restore(self, id: str) -> Draft:
        """Drafts the return of a retired requirement."""
        return decode(Draft, call("restore", ("id",), self._with(locals())))

    def list(self) -> LedgerReport:
        """Lists the requirements and the pending drafts."""
        return decode(LedgerReport, call("requirements", (), self._with(locals())))

    def show(self, draft: str) -> Draft:
        """Gives a draft again."""
        return decode(Draft, call("show", ("draft",), self._with(locals())))

    def try_draft(self, draft: str | None = None) -> Draft:
        """Runs a draft's new flows again; by default, those edited by hand in loop.toml."""
        return decode(Draft, call("try", (), self._with(locals())))

    def redo(self, draft: str) -> Draft:
        """Makes a stale draft again, from the ledger as it is now."""
        return decode(Draft, call("redo", ("draft",), self._with(locals())))

    def history(self, *, limit: int = 20) -> History:
        """Lists the decisions and the checks, newest first."""
        return decode(History, call("history", ("limit",), self._with(locals())))

    def outline(
        self, *, script: Script | None = None, login: str | None = None, after: str | None = None
    ) -> Outline:
        """Shows what `look` would of the preview, after these steps and the named flows."""
        return decode(Outline, call("outline", (), self._with(locals())))

    def _with(self, arguments: Mapping[str, Any]) -> dict[str, Any]:
        return {**arguments, **self._place, "self": None}
