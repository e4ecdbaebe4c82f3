"""Evidence recall@10 on LoCoMo (snap-research/LoCoMo, CC BY-NC 4.0).

    python evaluations/locomo.py PATH/locomo10.json [--embeddings]

Every turn is stored with `remember` and every question of categories 1 to 4 is put to `recall`. A question's score is
the share of its evidence turns among the ten results.
"""

import argparse
import json
import re
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean
from typing import Any

from aether import Aether

LIMIT = 10
CATEGORIES = (1, 2, 3, 4)  # the fifth holds questions that have no answer
MODEL = "Xenova/all-MiniLM-L6-v2"
MODEL_TOKENS = 256
TURN_ID = re.compile(r"D:?(\d+):(\d+)")  # a few evidence ids are run together, or have a stray colon or zero


class MiniLM:
    """all-MiniLM-L6-v2 on onnxruntime, with the methods of LangChain's `Embeddings`."""

    def __init__(self) -> None:
        from huggingface_hub import hf_hub_download
        from onnxruntime import InferenceSession
        from tokenizers import Tokenizer

        self._session = InferenceSession(hf_hub_download(MODEL, "onnx/model.onnx"))
        self._tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json"))
        self._tokenizer.enable_truncation(MODEL_TOKENS)
        self._tokenizer.no_padding()

    def embed_documents(self, texts: list[str]) -> list[list[float]]:
        return [self.embed_query(text) for text in texts]

    def embed_query(self, text: str) -> list[float]:
        tokens = self._tokenizer.encode(text)
        inputs = {
            "input_ids": [tokens.ids],
            "attention_mask": [tokens.attention_mask],
            "token_type_ids": [tokens.type_ids],
        }
        return self._session.run(None, inputs)[0][0].mean(axis=0).tolist()


def turns(sample: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """Each turn's id, and its text as "date, speaker: text, image caption"."""
    conversation = sample["conversation"]
    sessions = sorted(int(key.removeprefix("session_")) for key in conversation if re.fullmatch(r"session_\d+", key))
    for session in sessions:
        date = conversation[f"session_{session}_date_time"]
        for turn in conversation[f"session_{session}"]:
            said = ", ".join(filter(None, (turn["text"], turn.get("blip_caption"))))
            yield turn["dia_id"], f"{date}, {turn['speaker']}: {said}"


def questions(sample: dict[str, Any]) -> Iterator[tuple[str, set[str]]]:
    """Each question that cites evidence, with the ids of those turns."""
    for entry in sample["qa"]:
        evidence = {f"D{int(session)}:{int(turn)}" for session, turn in TURN_ID.findall(" ".join(entry["evidence"]))}
        if evidence and entry["category"] in CATEGORIES:
            yield entry["question"], evidence


def scores(sample: dict[str, Any], embeddings: MiniLM | None) -> list[float]:
    listener = Aether(embeddings=embeddings).create_world("LoCoMo").create_character("Listener")
    turn_of = {listener.remember(text).id: turn for turn, text in turns(sample)}
    return [
        len(evidence & {turn_of.get(memory.id) for memory in listener.recall(question, limit=LIMIT)}) / len(evidence)
        for question, evidence in questions(sample)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("path", type=Path, help="LoCoMo's JSON file, or a folder that holds it")
    parser.add_argument("--embeddings", action="store_true", help=f"blend in {MODEL}; needs the eval extra")
    arguments = parser.parse_args()
    files = sorted(arguments.path.glob("*.json")) if arguments.path.is_dir() else [arguments.path]
    if not files or not files[0].is_file():
        parser.error(f"there is no JSON file at {arguments.path}")

    embeddings = MiniLM() if arguments.embeddings else None
    overall: list[float] = []
    for file in files:
        for sample in json.loads(file.read_text(encoding="utf-8")):
            found = scores(sample, embeddings)
            overall += found
            print(f"{sample['sample_id']:<10}{len(found):>5} questions  recall@{LIMIT} {fmean(found):.3f}")
    print(f"{'all':<10}{len(overall):>5} questions  recall@{LIMIT} {fmean(overall):.3f}")


if __name__ == "__main__":
    main()
