"""Writes related.tsv: for each word of the sentence encoder, the words of programming nearest to it.

usage: related.py TEXTS > related.tsv

TEXTS is a folder of documentation. It only says which words are those of programming.
"""

import re
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download

MODEL = "Xenova/all-MiniLM-L6-v2"
LEAST_COSINE = 0.62
NEIGHBOURS = 4
LEAST_FILES = 12
# Forms of one word begin alike, and the stemmer joins those already.
SHARED_START = 4
BATCH = 512

session = onnxruntime.InferenceSession(hf_hub_download(MODEL, "onnx/model.onnx"))
vocabulary = Path(hf_hub_download(MODEL, "vocab.txt")).read_text("utf-8").split("\n")
numbers = {token: number for number, token in enumerate(vocabulary)}
words = sorted(word for word in numbers if re.fullmatch("[a-z]{3,}", word))

batches = []
for start in range(0, len(words), BATCH):
    framed = [["[CLS]", word, "[SEP]"] for word in words[start : start + BATCH]]
    ids = np.array([[numbers[token] for token in tokens] for tokens in framed])
    inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
    batches.append(session.run(None, inputs)[0].mean(axis=1))
vectors = np.concatenate(batches)
vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)

files: Counter[str] = Counter()
for path in Path(sys.argv[1]).rglob("*.txt"):
    files.update(set(re.findall("[a-z]+", path.read_text("utf-8").lower())))
targets = [at for at, word in enumerate(words) if files[word] >= LEAST_FILES]

for word, cosines in zip(words, vectors @ vectors[targets].T, strict=True):
    near = np.flatnonzero(cosines >= LEAST_COSINE)
    others = {word[:SHARED_START]: word}
    for at in sorted(near, key=lambda at: -cosines[at]):
        other = words[targets[at]]
        others.setdefault(other[:SHARED_START], other)
    if related := list(others.values())[1 : 1 + NEIGHBOURS]:
        print(word, " ".join(related), sep="\t")
