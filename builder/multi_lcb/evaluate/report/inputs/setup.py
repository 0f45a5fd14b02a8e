"""What a run's record or a leaderboard's meta.json says of how the results were made, in words."""

import json
import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import PurePath

from multi_lcb.evaluate.formats.leaderboard import BoardMeta
from multi_lcb.evaluate.report.results import Setup
from multi_lcb.evaluate.report.run_facts import RunFacts
from multi_lcb.model.fingerprint import ToolchainFacts
from multi_lcb.model.limits import Limits, TaskLimits
from multi_lcb.model.runs import DatasetUsed, PromptUsed, RunRecord, ServedReplies

_DIGITS = 8  # of a digest
_NO_SAMPLING = "the endpoint's defaults"
_CREDENTIALS_AND_QUERY = re.compile(r"(?<=//).*@|[?#].*")
_SAMPLING_FIELDS = frozenset(
    [
        *("temperature", "top_p", "top_k", "min_p", "top_a", "typical_p", "seed"),
        *("frequency_penalty", "presence_penalty", "repetition_penalty", "repeat_penalty"),
        *("max_tokens", "max_completion_tokens", "min_tokens", "verbosity"),
        *("reasoning_effort", "enable_thinking", "thinking_budget"),
        # These hold others.
        *("reasoning", "thinking", "chat_template_kwargs"),
        *("effort", "enabled", "type", "budget_tokens"),
    ]
)


def setup_of_run(record: RunRecord, languages: set[str]) -> Setup:
    sampling = public_sampling = None
    if record.sampling:
        sent = record.sampling.body()
        sampling = _sampling(sent) or _NO_SAMPLING
        public_sampling = _sampling(_sampling_fields(sent)) or _NO_SAMPLING
    facts = _facts(record)
    return Setup(
        frozenset(languages),
        dataset=_dataset(record.dataset),
        prompt=_prompt(record.prompt) if record.prompt else None,
        sampling=sampling,
        public_sampling=public_sampling,
        samples=str(record.samples) if record.samples else None,
        limits=_limits(record.limits, record.chosen_limits) if record.limits else None,
        judge=record.fingerprint.judge[:_DIGITS] if record.fingerprint else None,
        toolchains={language: _toolchain(facts) for language, facts in record.toolchains.items()},
        build=record.dataset.content_sha256,
        on_the_sample=bool(record.dataset.sample),
        selection=repr(record.selection) if record.selection else None,
        messages=record.prompt.sha256[:_DIGITS] if record.prompt else None,
        served_by=tuple(record.served_by or ()),
        facts=facts,
        public_facts=_for_the_public(facts),
    )


def setup_of_board(meta: BoardMeta, languages: set[str]) -> Setup:
    sent = {"temperature": meta.temperature, "top_p": meta.top_p}
    sampling = _sampling({name: value for name, value in sent.items() if value is not None}) or None
    facts = RunFacts(temperature=meta.temperature, top_p=meta.top_p, samples_per_task=meta.pass_at_n)
    return Setup(
        frozenset(languages),
        sampling=sampling,
        public_sampling=sampling,
        samples=str(meta.pass_at_n) if meta.pass_at_n else None,
        reasoning={True: "yes", False: "no", None: None}[meta.reasoning],
        facts=facts,
        public_facts=facts,
    )


def _facts(record: RunRecord) -> RunFacts:
    served = record.served_by or []
    last = max(served, key=lambda each: each.last_reply_at or "", default=ServedReplies(replies=0))
    sent = record.sampling.body() if record.sampling else {}
    # What was sent counts: the extra body can set these too.
    numbers = {
        name: value
        for name in ("temperature", "top_p", "max_tokens")
        if isinstance(value := sent.get(name), int | float)
    }
    location = record.dataset.location
    return RunFacts(
        label=record.label,
        model_id=record.model,
        # A judged file's rows may name their endpoint in full.
        endpoint=last.endpoint and _CREDENTIALS_AND_QUERY.sub("", last.endpoint),
        served_model=last.model,
        first_reply_at=min((each.first_reply_at for each in served if each.first_reply_at), default=None),
        last_reply_at=last.last_reply_at,
        judged_at=record.judged_at,
        dataset_name=PurePath(location).name
        if PurePath(location).is_absolute()
        else location.partition("@")[0],
        dataset_tag=record.dataset.tag,
        dataset_sha256=record.dataset.content_sha256,
        template=record.prompt.template if record.prompt else None,
        samples_per_task=record.samples,
        temperature=numbers.get("temperature"),
        top_p=numbers.get("top_p"),
        max_tokens=int(numbers["max_tokens"]) if "max_tokens" in numbers else None,
        extra_body={name: value for name, value in sent.items() if name not in numbers} or None,
        time_limit=record.chosen_limits.cpu_seconds,
        memory_limit=record.chosen_limits.memory_mb,
        time_factor=record.time_factor,
        max_tests=record.max_tests,
        runner_version=record.runner_version or None,
    )


def _for_the_public(facts: RunFacts) -> RunFacts:
    extra_body = _sampling_fields(facts.extra_body or {}) or None
    return replace(facts, endpoint=None, served_model=None, extra_body=extra_body)


def _dataset(used: DatasetUsed) -> str:
    name, facts = used.location, [f"content {used.content_sha256[:_DIGITS]}"]
    if PurePath(name).is_absolute():
        name = PurePath(name).name  # the rest is nothing to publish
    elif used.tag:
        repo, _, commit = name.partition("@")
        name = f"{repo}@{used.tag}"
        facts.insert(0, f"commit {commit[:_DIGITS]}")
    if used.sample:
        facts.insert(0, "the sample problems")
    return f"{name} ({', '.join(facts)})"


def _prompt(used: PromptUsed) -> str:
    said = f"the template {used.template}" if used.template else "the dataset's own"
    if used.template_sha256:
        said += f" ({used.template_sha256[:_DIGITS]})"
    return f"{said}, naming {', '.join(used.libraries)}" if used.libraries else said


def _sampling(sent: Mapping[str, object]) -> str:
    return ", ".join(f"{name} {json.dumps(sent[name], sort_keys=True)}" for name in sorted(sent))


def _sampling_fields(sent: Mapping[str, object]) -> dict[str, object]:
    """Keep the fields that are known to steer sampling. Any other may name a user, a project or a route."""
    return {
        name: _sampling_fields(value) if isinstance(value, dict) else value
        for name, value in sent.items()
        if name in _SAMPLING_FIELDS
    }


def _limits(limits: TaskLimits, chosen: Limits) -> str:
    tests = [("cpu_seconds", f"{limits.cpu_seconds:g} s"), ("memory_mb", f"{limits.memory_mb} MB")]
    said = [text if name in chosen.given else f"{text} or the task's own" for name, text in tests]
    return ", ".join([*said, f"{limits.output_mb} MB of output", f"{limits.compile_seconds:g} s to compile"])


def _toolchain(facts: ToolchainFacts) -> str:
    libraries = f", with {', '.join(facts['libraries'])}" if facts["libraries"] else ""
    return f"{facts['version']}{libraries} ({facts['sha256'][:_DIGITS]})"
