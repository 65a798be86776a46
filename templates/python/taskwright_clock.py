"""Moves the clock that Python code sees. Other programs, and the times on files, keep the real one."""

from __future__ import annotations

import datetime
import time
from typing import Any


def shift(seconds: float) -> None:
    real_time, real_time_ns, real_strftime = time.time, time.time_ns, time.strftime

    def now() -> float:
        return real_time() + seconds

    def defaulting_to_now(convert: Any) -> Any:
        return lambda moment=None: convert(now() if moment is None else moment)

    class SameAsReal(type):
        """Values made by other modules are still of the real class."""

        def __instancecheck__(cls, value: object) -> bool:
            return isinstance(value, cls.__mro__[1])

    class Date(datetime.date, metaclass=SameAsReal):
        @classmethod
        def today(cls) -> Date:
            return cls.fromtimestamp(now())

    class DateTime(datetime.datetime, metaclass=SameAsReal):
        @classmethod
        def now(cls, tz: datetime.tzinfo | None = None) -> DateTime:
            return cls.fromtimestamp(now(), tz)

        @classmethod
        def today(cls) -> DateTime:
            return cls.now()

        @classmethod
        def utcnow(cls) -> DateTime:
            return cls.now(datetime.timezone.utc).replace(tzinfo=None)

    vars(datetime).update(date=Date, datetime=DateTime)
    vars(time).update(
        time=now,
        time_ns=lambda: real_time_ns() + int(seconds * 1e9),
        ctime=defaulting_to_now(time.ctime),
        gmtime=defaulting_to_now(time.gmtime),
        localtime=defaulting_to_now(time.localtime),
        strftime=lambda form, moment=None: real_strftime(form, moment or time.localtime()),
    )
