#!/usr/bin/env python3
"""A language model as a player, through any OpenAI-compatible chat endpoint.

    mastermind tournament -s knuth --sample 50 --jobs 8 --move-time 120 --out chat \\
        --player "mine=python3 examples/chat_player.py --url URL --model NAME"

Put any key in the environment variable CHAT_API_KEY, and never in the command, which a run records.
"""

import argparse
import json
import os
import re
import sys
import time
from http.client import HTTPException
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import Request, urlopen

KEY = os.environ.get("CHAT_API_KEY", "").strip()
MARKS = "a letter for each position: G if it is right, Y if that symbol is elsewhere in the secret, and otherwise B"
REPLIES = {
    "standard": "two numbers: the symbols in the right position, and the other right symbols in a wrong position",
    "presence": "two numbers: the symbols in the right position, and the others that occur anywhere in the secret",
    "black-only": "the number of symbols in the right position",
    "total-only": "the number of symbols in common with the secret, in any position",
    "presence-marks": MARKS,
    "wordle": MARKS,
}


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
        "End each message with a line of the form `GUESS: code`. Make your first guess."
    )


def complete(url: str, body: dict[str, object]) -> str:
    """The model's message. A server that is busy is asked again, for up to half a minute."""
    request = Request(f"{url.rstrip('/')}/chat/completions", json.dumps(body).encode())
    request.add_header("Content-Type", "application/json")
    if KEY:
        request.add_unredirected_header("Authorization", f"Bearer {KEY}")
    pauses = [1, 2, 4, 8, 16]
    while True:
        try:
            with urlopen(request) as response:
                answer = json.load(response)
            if "choices" not in answer:
                sys.exit(without_key(f"the endpoint answered {answer}"))
            return without_key(answer["choices"][0]["message"]["content"] or "")
        except HTTPError as error:
            if not pauses or (error.code != 429 and error.code < 500):
                sys.exit(without_key(f"the endpoint answered {error.code}: {error.read().decode(errors='replace')}"))
            time.sleep(pauses.pop(0))
        except (OSError, HTTPException, ValueError, LookupError, TypeError) as error:
            sys.exit(without_key(f"no chat completion came ({error}); check --url and --model"))


def guess_in(message: str) -> str:
    """What follows the last `GUESS:`, or else the last line. It is never empty, so that a bad message costs a turn."""
    after_label = re.split(r"GUESS\W*:" if "GUESS" in message else r"(?i)guess\W*:", message)
    lines = [line for line in after_label[-1].splitlines() if line.strip(" *`")] or [""]
    punctuation = "".join(set(" *`'\".!") - set(os.environ["MASTERMIND_SYMBOLS"]))
    return lines[0 if len(after_label) > 1 else -1].strip(punctuation)[:100] or "(nothing)"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--url", required=True, help="the endpoint, up to and including any /v1")
    parser.add_argument("--model", required=True, help="the model's name there")
    parser.add_argument("--with", dest="settings", type=json.loads, default={}, metavar="JSON", help="more fields")
    options = parser.parse_args()
    url = urlsplit(options.url)
    if url.scheme not in ("http", "https") or url.username or url.query or not KEY.isprintable():
        sys.exit("give --url as http(s)://HOST/PATH, and any key as one line in CHAT_API_KEY")

    pegs, messages = os.environ["MASTERMIND_PEGS"], [{"role": "user", "content": instructions()}]
    fields = {"model": options.model, "seed": int(os.environ["MASTERMIND_SEED"]), **options.settings}
    is_black_only = os.environ["MASTERMIND_FEEDBACK"] == "black-only"
    for _ in range(int(os.environ["MASTERMIND_LIMIT"])):
        message = complete(options.url, {**fields, "messages": messages})
        print(message, file=sys.stderr, flush=True)
        print(guess_in(message), flush=True)
        reply = input()
        if reply in (pegs if is_black_only else f"{pegs} 0", "G" * int(pegs), "win"):
            return
        messages += [{"role": "assistant", "content": message}, {"role": "user", "content": reply}]


if __name__ == "__main__":
    main()
