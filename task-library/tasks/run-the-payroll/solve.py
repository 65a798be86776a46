"""Works out period 3's pay from the timesheets, by the rules in the current handbook."""

import csv
import json
from collections import defaultdict
from datetime import date
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path

from taskwright import call, variables

staff = Path(variables["root"]) / "staff"

FIRST_DAY, LAST_DAY = date(2025, 3, 3), date(2025, 3, 30)
WEEKLY_HOURS = 38
OVERTIME = Decimal("1.5")

# From staff/messages. Noor's request was not approved.
CORRECTIONS = {
    "E02": {"2025-03-13": {"end": "15:00"}},
    "E08": {"2025-03-22": {"start": "06:00", "end": "11:30", "break_minutes": "0"}},
}


def minutes(time: str) -> int:
    hours, rest = time.split(":")
    return int(hours) * 60 + int(rest)


def hours_by_week(person: str, sheet: Path) -> list[Decimal]:
    lines = sheet.read_text(encoding="utf-8").replace(";", ",").splitlines()
    shifts = {row["date"]: row for row in csv.DictReader(lines)}
    for day, correction in CORRECTIONS.get(person, {}).items():
        shifts[day] = {**shifts.get(day, {}), **correction}

    weeks: dict[int, int] = defaultdict(int)
    for day, shift in shifts.items():
        if FIRST_DAY <= date.fromisoformat(day) <= LAST_DAY:
            week = (date.fromisoformat(day) - FIRST_DAY).days // 7
            weeks[week] += minutes(shift["end"]) - minutes(shift["start"]) - int(shift["break_minutes"])
    return [Decimal(paid) / 60 for paid in weeks.values()]


rows = ["id,name,regular_hours,overtime_hours,gross_pay"]
for person in json.loads((staff / "rates.json").read_text(encoding="utf-8"), parse_float=Decimal):
    for sheet in staff.glob(f"timesheets/2025-03/{person['id']} *.csv"):
        weeks = hours_by_week(person["id"], sheet)
        overtime = sum(max(hours - WEEKLY_HOURS, Decimal(0)) for hours in weeks)
        regular = sum(weeks) - overtime
        pay = ((regular + overtime * OVERTIME) * person["hourly_rate"]).quantize(Decimal("0.01"), ROUND_HALF_UP)
        rows.append(f"{person['id']},{person['name']},{regular:.2f},{overtime:.2f},{pay}")

call("write_file", path=staff / "payroll/period-3.csv", content="\n".join(rows) + "\n")
