"""The Learn page. The player holds the whole lesson, and keeps its `screen` in the address."""

from functools import partial

import streamlit as st

from dtviz.app.frame import workbench
from dtviz.app.links import wrong_in_link
from dtviz.app.player import show_player
from dtviz.app.sharing import address_of
from dtviz.topics.learn.board import learn_board
from dtviz.topics.learn.examples import TENNIS


def show() -> None:
    with workbench(uses_table=False) as (work, status):
        visit, status.has_player = work.visit, True
        screen = st.query_params.get("screen")
        if visit.arriving and screen and f"learn.{screen}.title" not in visit.translate.catalogue:
            visit.notices.append(wrong_in_link("screen", screen))
        show_player(
            visit,
            "learn",
            partial(learn_board, visit.translate, partial(address_of, visit)),
            # Its links hold the address that this visitor knows the server by.
            variant=address_of(visit, "learn", {}),
            handlers={"finished": lambda _: visit.go("grow", pace="detailed", **TENNIS)},
            link=True,
            fill=True,
            actions=["share"],
        )
