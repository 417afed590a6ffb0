"""Print DataFusion's physical plans for queries over a folder of Parquet files.

Usage: explain.py FOLDER < questions.jsonl. Each line in has `sql` and `settings`; each line out has `plan` or `error`.
"""

import json
import sys
from pathlib import Path

import datafusion

MODELLED_VERSION = "44."


def explain(folder: Path, sql: str, settings: dict[str, str]) -> str:
    context = datafusion.SessionContext(datafusion.SessionConfig(settings))
    for file in folder.glob("*.parquet"):
        # Unlike register_parquet, this follows the setting collect_statistics.
        location = str(file).replace("'", "''")
        context.sql(f"CREATE EXTERNAL TABLE {file.stem} STORED AS PARQUET LOCATION '{location}'")
    return str(context.sql("EXPLAIN " + sql).to_pydict()["plan"][-1])


def main() -> None:
    if not datafusion.__version__.startswith(MODELLED_VERSION):
        sys.exit(f"this is DataFusion {datafusion.__version__}, and plansim models {MODELLED_VERSION}x")
    for line in sys.stdin:
        question = json.loads(line)
        try:
            answer = {"plan": explain(Path(sys.argv[1]), question["sql"], question["settings"])}
        except Exception as refusal:  # DataFusion raises no narrower type.
            answer = {"error": str(refusal)}
        print(json.dumps(answer))


if __name__ == "__main__":
    main()
