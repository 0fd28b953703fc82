import base64
import hashlib
import threading

import pytest
from scripted_server import CAPTION, answers

from pivot.consultation import LlmOptions
from pivot.errors import PivotError
from pivot_llm.conversation import models_of


def test_a_clip_costs_five_calls_and_the_report_keeps_each(server, consult):
    llm = consult().llm
    assert [exchange.stage for exchange in llm.exchanges] == ["caption", "select", *["review"] * 3]
    assert sorted(e.prompt for e in llm.exchanges) == sorted(call.prompt for call in server.calls)
    assert (llm.usage.calls, llm.usage.input_tokens, llm.usage.output_tokens) == (5, 500, 50)
    shown = llm.pictures[llm.exchanges[0].picture]
    assert shown in server.calls[0].raw
    assert hashlib.sha256(base64.b64decode(shown)).hexdigest() == llm.exchanges[0].picture


def test_a_second_run_asks_nothing_and_gives_the_same_findings(server, consult):
    server.script["review"] = lambda call: answers(call, "cut" if call.run > 1 else "stands")
    first, second = consult(), consult()
    assert len(server.calls) == second.llm.usage.cached == 5
    assert (second.findings, second.llm.reviews) == (first.findings, first.llm.reviews)


def test_another_model_or_no_cache_asks_again(server, consult):
    consult()
    consult(model="another")
    consult(cache=False)
    assert len(server.calls) == 15


def test_running_again_mends_only_what_failed(server, consult):
    server.script["review"] = "Sorry?"
    assert consult().llm.failures
    server.script["review"] = answers
    mended = consult().llm
    assert (mended.failures, mended.usage.cached) == ([], 2)


def test_captioners_run_together_and_so_do_the_three_reviews(server, consult):
    together = {
        "caption": threading.Barrier(2),
        "select": threading.Barrier(1),
        "review": threading.Barrier(3),
    }
    server.gate = lambda call: together[call.stage].wait(10) and None
    server.script["caption"] = lambda call: CAPTION | {"description": f"By {call.body['model']}."}
    llm = consult(captioners=("n",)).llm
    assert [(caption.model, caption.description) for caption in llm.captions] == [
        ("m", "By m."),
        ("n", "By n."),
    ]
    assert llm.failures == []


def test_no_address_is_assumed_even_with_a_key(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-test-0123456789")
    with pytest.raises(PivotError, match="--llm-url"):
        models_of(LlmOptions(model="gpt"))
