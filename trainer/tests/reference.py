"""Prints the sentence encoder's vector for each argument, as ONNX Runtime computes it."""

import json
import sys

import onnxruntime
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

MODEL = "Xenova/all-MiniLM-L6-v2"

tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json"))
tokenizer.no_padding()
session = onnxruntime.InferenceSession(hf_hub_download(MODEL, "onnx/model.onnx"))
vectors = []
for text in sys.argv[1:]:
    tokens = tokenizer.encode(text)
    inputs = {
        "input_ids": [tokens.ids],
        "attention_mask": [tokens.attention_mask],
        "token_type_ids": [tokens.type_ids],
    }
    mean = session.run(None, inputs)[0][0].mean(axis=0)
    vectors.append((mean / (mean @ mean) ** 0.5).tolist())
print(json.dumps(vectors))
