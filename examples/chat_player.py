#!/usr/bin/env python3
"""A language model as a player, through any OpenAI-compatible chat endpoint.

    mastermind tournament -s knuth --sample 50 --jobs 8 --move-time 120 --out chat \\
        --player "mine=python3 examples/chat_player.py --url URL --model NAME"

Put any key in the environment variable CHAT_API_KEY, and never in the command, which a run records.

Only what the model says can lose a game. When no whole answer comes within the time for a move, the script exits with
status 75, which tells the tournament to play that game again later.
"""

import argparse
import json
import os
import random
import re
import stat
import sys
import time
from email.utils import mktime_tz, parsedate_tz
from http.client import HTTPException
from queue import Empty, SimpleQueue
from threading import TIMEOUT_MAX, Thread
from typing import Any, NoReturn
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import HTTPRedirectHandler, Request, build_opener

KEY = os.environ.get("CHAT_API_KEY", "").strip()
MOVE_TIME = float(os.environ.get("MASTERMIND_MOVE_TIME", "10"))
EX_TEMPFAIL = 75
MARKS = "a letter for each position: G if it is right, Y if that symbol is elsewhere in the secret, and otherwise B"
REPLIES = {
    "standard": "two numbers: the symbols in the right position, and the other right symbols in a wrong position",
    "presence": "two numbers: the symbols in the right position, and the others that occur anywhere in the secret",
    "black-only": "the number of symbols in the right position",
    "total-only": "the number of symbols in common with the secret, in any position",
    "presence-marks": MARKS,
    "wordle": MARKS,
}

WAIT = "resume the run once the server is back"
PAY = "add credit to the account"
REMEDIES = {
    400: "check --model and --with, or try --no-system",
    401: "check CHAT_API_KEY",
    402: PAY,
    403: "check CHAT_API_KEY, and that it may use this --model",
    429: "use fewer --jobs, or a longer --move-time",
}


class NoAnswer(Exception):
    """A failure of the endpoint. `pause` is the least wait before asking again, or None if that cannot help."""

    def __init__(self, cause: str, remedy: str, pause: float | None = None) -> None:
        # The key goes first, since shortening the cause could leave a part of it.
        one_line = " ".join(without_key(cause).split())
        super().__init__(f"{one_line[:200]}; {remedy}")
        self.pause = pause


class NoRedirects(HTTPRedirectHandler):
    """Requests go only to the address that the user named."""

    def redirect_request(self, *_: object, **__: object) -> None:
        return None


def without_key(text: str) -> str:
    """All that we print ends up in the run's transcripts, and a server may repeat the key."""
    return text.replace(KEY, "[key]") if KEY else text


def instructions() -> str:
    rules, pegs, symbols, repeats, feedback, limit = (
        os.environ[f"MASTERMIND_{name}"] for name in ("RULES", "PEGS", "SYMBOLS", "REPEATS", "FEEDBACK", "LIMIT")
    )
    if rules.startswith("words"):
        secret = f"a word of {pegs} letters from {symbols}"
    else:
        written = "joined by +" if "+" in symbols else "written without spaces"
        secret = f"{pegs} symbols from {symbols}, {written}, which may {'' if repeats == 'yes' else 'not '}repeat"
    hard = " Each guess must keep every G in its place, and use every Y." if "hard=yes" in rules else ""
    return (
        f"Let us play Mastermind. My secret is {secret}. Find it in as few guesses as you can, and in at most {limit}. "
        f"I answer each guess with {REPLIES[feedback]}. I answer ERROR to an illegal guess, which costs a turn.{hard} "
        "End each message with a line of the form `GUESS: code`."
    )


def give_up(cause: object) -> NoReturn:
    """Ends the game without losing it. The tournament shows the last line of error output as the cause."""
    print(cause, file=sys.stderr, flush=True)
    sys.exit(EX_TEMPFAIL)


def seconds_to_wait(retry_after: str) -> float | None:
    """Reads a Retry-After header, which holds either seconds or a date."""
    if re.fullmatch(r"\d+(\.\d+)?", retry_after.strip()):
        return float(retry_after)
    date = parsedate_tz(retry_after)
    return max(0.0, mktime_tz(date) - time.time()) if date else None


def refusal(status: int, error: object, wait: float | None) -> NoAnswer:
    """What to make of an error, which is a text or an object with a `message` and a `code`."""
    details = error if isinstance(error, dict) else {}
    code = details.get("code")
    if status == 200 and re.fullmatch(r"[45]\d\d", str(code)):
        # OpenRouter sends its 200 before the model starts, and so puts the status of a later failure in the body.
        status = int(str(code))
    cause = f"the endpoint answered {status}: {details.get('message', error)}"
    if code == "insufficient_quota":
        # OpenAI reports an empty account as a 429, which waiting does not cure.
        return NoAnswer(cause, PAY)
    if status in (200, 408, 409, 429) or status >= 500:
        return NoAnswer(cause, REMEDIES.get(status, WAIT), pause=wait or 0)
    return NoAnswer(cause, REMEDIES.get(status, "check --url and --model"), pause=wait)


def message_in(choice: dict[str, Any], wait: float | None) -> str:
    """What the model said, if the server let it finish."""
    reason = choice.get("finish_reason")
    if choice.get("error") or reason in ("error", "abort", "aborted", "insufficient_system_resource"):
        raise refusal(200, choice.get("error") or f"the answer ended in {reason}", wait)
    if reason in ("length", "model_length", "max_tokens"):
        raise NoAnswer(
            "the answer was cut off at the token limit", "raise it on the server, or with --with in a new run"
        )
    if reason == "content_filter":
        raise NoAnswer("the server's content filter withheld the answer", "relax the filter, or use another server")
    content = choice["message"].get("content") or choice["message"].get("refusal") or ""
    if isinstance(content, list):
        # Parts of other types, such as the model's thinking, are not its answer.
        content = "".join(part["text"] for part in content if part.get("type", "text") == "text")
    if not content and not reason:
        raise NoAnswer("the endpoint sent an empty answer", WAIT, pause=wait or 0)
    # Some servers refuse a conversation that has an empty message in it.
    return without_key(content.strip()) or "(nothing)"


def ask_once(request: Request) -> str:
    """The model's message. Every other outcome is a NoAnswer."""
    try:
        try:
            response = build_opener(NoRedirects).open(request)
        except HTTPError as error:
            response = error
        with response:
            status, text = response.status, response.read().decode(errors="replace")
        wait = seconds_to_wait(response.headers.get("Retry-After", ""))
    except (OSError, HTTPException, ValueError, OverflowError) as error:
        raise NoAnswer(f"the connection failed: {error}", f"check --url, or {WAIT}", pause=0) from error
    try:
        answer = json.loads(text)
        if status != 200 or answer.get("error"):
            raise refusal(status, answer.get("error") or answer, wait)
        return message_in(answer["choices"][0], wait)
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        if status != 200:
            raise refusal(status, text, wait) from error
        raise NoAnswer(f"the endpoint sent no chat completion: {text}", "check --url", pause=wait or 0) from error


def keep_asking(request: Request, outcomes: SimpleQueue[str | NoAnswer]) -> None:
    """Reports the outcome of each try, until the model answers or no further try can help."""
    backoff = 0.25
    while True:
        try:
            outcomes.put(ask_once(request))
            return
        except NoAnswer as failure:
            outcomes.put(failure)
            if failure.pause is None:
                return
            # The chance keeps games that failed together from asking again together.
            time.sleep(min(failure.pause, 3600) + backoff * random.uniform(0.5, 1))
            backoff = min(2 * backoff, 16)


def complete(url: str, body: dict[str, object], move_began: float) -> str:
    """The model's message, or else an exit while the move still has time to spare."""
    request = Request(f"{url.rstrip('/')}/chat/completions", json.dumps(body).encode())
    request.add_header("Content-Type", "application/json")
    if KEY:
        request.add_header("Authorization", f"Bearer {KEY}")

    # A socket's time-out covers neither the look-up of a name nor an answer that trickles, so another thread asks.
    outcomes: SimpleQueue[str | NoAnswer] = SimpleQueue()
    Thread(target=keep_asking, args=(request, outcomes), daemon=True).start()
    deadline = move_began + MOVE_TIME - min(MOVE_TIME / 4, 1 + MOVE_TIME / 20, 5)
    cause = f"no answer came within the {MOVE_TIME:g} s of a move; allow a longer --move-time, or check the server"
    while (time_left := deadline - time.monotonic()) > 0:
        try:
            outcome = outcomes.get(timeout=min(time_left, TIMEOUT_MAX))
        except Empty:
            break
        if isinstance(outcome, str):
            return outcome
        if outcome.pause is None:
            give_up(outcome)
        cause = f"no answer in {MOVE_TIME:g} s, after {outcome}"
    give_up(cause)


def seconds_since_launch() -> float:
    """Python's own start counts towards the first move. The tournament made our input pipe just before it."""
    pipe = os.fstat(sys.stdin.fileno())
    age = time.time() - pipe.st_mtime
    return age if stat.S_ISFIFO(pipe.st_mode) and 0 < age < MOVE_TIME else 0


def guess_in(message: str) -> str:
    """What follows the last `GUESS:`, or else the last line. It is never blank, so that a bad message costs a turn."""
    after_label = re.split(r"GUESS\W*:" if "GUESS" in message else r"(?i)guess\W*:", message)
    lines = [line for line in after_label[-1].splitlines() if line.strip(" \t*`")] or [""]
    line = lines[0 if len(after_label) > 1 else -1]
    printable = "".join(letter if letter.isprintable() else " " for letter in line)
    punctuation = "".join(set(" *`'\".!") - set(os.environ["MASTERMIND_SYMBOLS"]))
    return printable.strip(punctuation)[:100] or "(nothing)"


def is_plain_address(url: str) -> bool:
    """Whether it is a web address with no place for a key, which the run would record."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return False
    return parts.scheme in ("http", "https") and not parts.username and not parts.query


def main() -> None:
    move_began = time.monotonic() - seconds_since_launch()
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--url", required=True, help="the endpoint, up to and including any /v1")
    parser.add_argument("--model", required=True, help="the model's name there")
    parser.add_argument("--with", dest="settings", type=json.loads, default={}, metavar="JSON", help="more fields")
    parser.add_argument("--send-seed", action="store_true", help="send the game's seed, which some servers refuse")
    parser.add_argument("--no-system", action="store_true", help="for a model that refuses a system message")
    options = parser.parse_args()
    if not is_plain_address(options.url) or not (KEY.isascii() and KEY.isprintable()):
        give_up("give --url as http(s)://HOST/PATH, and any key as one line in CHAT_API_KEY")

    seed = {"seed": int(os.environ["MASTERMIND_SEED"])} if options.send_seed else {}
    fields = {"model": options.model, **seed, **options.settings}
    opening = "Make your first guess."
    if options.no_system:
        messages = [{"role": "user", "content": f"{instructions()} {opening}"}]
    else:
        messages = [{"role": "system", "content": instructions()}, {"role": "user", "content": opening}]

    pegs = os.environ["MASTERMIND_PEGS"]
    is_black_only = os.environ["MASTERMIND_FEEDBACK"] == "black-only"
    for _ in range(int(os.environ["MASTERMIND_LIMIT"])):
        message = complete(options.url, {**fields, "messages": messages}, move_began)
        print(message, file=sys.stderr, flush=True)
        # The tournament speaks UTF-8, whatever the locale is.
        sys.stdout.buffer.write(f"{guess_in(message)}\n".encode())
        sys.stdout.flush()
        move_began = time.monotonic()
        reply = sys.stdin.readline().strip()
        if reply in (pegs if is_black_only else f"{pegs} 0", "G" * int(pegs), "win", ""):
            return
        messages += [{"role": "assistant", "content": message}, {"role": "user", "content": reply}]


if __name__ == "__main__":
    main()
