"""Runs the one job of a workflow in the working directory, as GitHub's runner would. Other people's actions are skipped."""
import os
import re
import subprocess
import sys
from pathlib import Path

import yaml

temporary = Path(os.environ["RUNNER_TEMP"])
(job,) = yaml.safe_load(sys.stdin)["jobs"].values()
environment = {**os.environ, **job.get("env", {})}
outputs = {}


def expand(text, context):
    return re.sub(r"\$\{\{ *(.*?) *\}\}", lambda found: context.get(found[1], ""), str(text))


def read_pairs(path):
    return dict(line.split("=", 1) for line in path.read_text().splitlines())


def run(step, context, extra):
    files = {name: temporary / name for name in ("GITHUB_ENV", "GITHUB_PATH", "GITHUB_OUTPUT")}
    for path in files.values():
        path.write_text("")
    own = {name: expand(value, context) for name, value in step.get("env", {}).items()}
    status = subprocess.call(["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", expand(step["run"], context)],
                             env={**environment, **files, **extra, **own}, stdin=subprocess.DEVNULL)
    environment.update(read_pairs(files["GITHUB_ENV"]))
    for folder in files["GITHUB_PATH"].read_text().splitlines():
        environment["PATH"] = f"{folder}:{environment['PATH']}"
    return status, read_pairs(files["GITHUB_OUTPUT"])


def use(step):
    folder = Path(step["uses"]).absolute()
    action = yaml.safe_load((folder / "action.yml").read_text())
    given = {**{name: spec["default"] for name, spec in action["inputs"].items()}, **step.get("with", {})}
    (inner,) = action["runs"]["steps"]
    status, written = run(inner, {f"inputs.{name}": value for name, value in given.items()}, {"GITHUB_ACTION_PATH": folder})
    context = {f"steps.{inner['id']}.outputs.{name}": written.get(name, "") for name in action["outputs"]}
    for name, spec in action["outputs"].items():
        outputs[f"steps.{step.get('id')}.outputs.{name}"] = expand(spec["value"], context)
    return status


failure = 0
for step in job["steps"]:
    if failure and "cancelled()" not in step.get("if", ""):
        continue
    if "run" in step:
        failure = failure or run(step, outputs, {})[0]
    elif step["uses"].startswith("./"):
        failure = failure or use(step)
    else:
        print("skipped", step["uses"], *(expand(value, outputs) for value in step.get("with", {}).values()), flush=True)
sys.exit(failure)
