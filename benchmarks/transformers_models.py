"""The PyTorch program that transformers_parity.py runs on both sides. It writes `results.npz`."""

import sys
from typing import Any

import numpy as np
import torch
import transformers as hf
from PIL import Image

results: dict[str, Any] = {}
TOKENS = torch.tensor([[5, 6, 7, 8, 9, 10], [11, 12, 13, 14, 0, 0]])
TEXT = {"input_ids": TOKENS, "attention_mask": (TOKENS > 0).long()}
SIZE = {"hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2}
SEARCHES = {
    "greedy": {},
    "beams": {"num_beams": 3},
    "sampled": {"do_sample": True, "top_k": 5, "top_p": 0.9, "temperature": 0.7},
    "sampled beams": {"do_sample": True, "num_beams": 2, "num_return_sequences": 2},
    "penalised": {"repetition_penalty": 1.3, "no_repeat_ngram_size": 2, "min_new_tokens": 3},
    "uncached": {"use_cache": False},
}


def small(name: str, auto: Any, config: Any, **inputs: Any) -> None:
    for attention in ("eager", None):
        model = auto.from_config(config, attn_implementation=attention)
        output = model(**inputs)
        output.loss.backward()
        gradients = torch.cat([weight.grad.flatten() for weight in model.parameters()])
        results[f"{name} logits, {attention or 'default'}"] = output.logits.detach().numpy()
        results[f"{name} gradients, {attention or 'default'}"] = gradients.numpy()
    model.save_pretrained(f"saved_{name}")
    model = auto.from_pretrained(f"saved_{name}")
    # Loading a tied head draws numbers here, and none on PyTorch's meta device.
    torch.manual_seed(1)
    results[f"{name} loaded"] = model(**inputs).logits.detach().numpy()
    for search, options in SEARCHES.items() if model.can_generate() else ():
        tokens = model.generate(**TEXT, max_new_tokens=5, pad_token_id=0, **options)
        results[f"{name} {search}"] = tokens.numpy()


def pretrained(name: str, auto: Any, given: Any, prepare: Any = hf.AutoTokenizer) -> None:
    model, inputs = auto.from_pretrained(name), prepare.from_pretrained(name)
    batch = inputs(given, return_tensors="pt")
    if not model.config.is_encoder_decoder:
        results[f"{name} logits"] = model(**batch).logits.detach().numpy()
    if model.can_generate():
        results[f"{name} text"] = inputs.decode(model.generate(**batch, max_new_tokens=20)[0])


torch.manual_seed(0)
bert = hf.BertConfig(vocab_size=50, intermediate_size=24, **SIZE)
small("BERT", hf.AutoModelForMaskedLM, bert, **TEXT, labels=TOKENS)
gpt2 = hf.GPT2Config(vocab_size=50, bos_token_id=1, eos_token_id=1, **SIZE)
small("GPT-2", hf.AutoModelForCausalLM, gpt2, **TEXT, labels=TOKENS)
t5 = hf.T5Config(
    vocab_size=50, d_kv=8, d_ff=24, decoder_start_token_id=0, num_decoder_layers=2, **SIZE
)
small("T5", hf.AutoModelForSeq2SeqLM, t5, **TEXT, labels=TOKENS)
vit = hf.ViTConfig(image_size=16, patch_size=4, intermediate_size=24, **SIZE)
images = {"pixel_values": torch.randn(2, 3, 16, 16), "labels": torch.tensor([0, 1])}
small("ViT", hf.AutoModelForImageClassification, vit, **images)

if "--pretrained" in sys.argv:
    sentiment = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
    pretrained(sentiment, hf.AutoModelForSequenceClassification, "A dull and pointless story")
    pretrained("distilbert/distilgpt2", hf.AutoModelForCausalLM, "The capital of France is")
    request = "translate English to German: The house is wonderful."
    pretrained("google-t5/t5-small", hf.AutoModelForSeq2SeqLM, request)
    image = Image.fromarray(np.random.RandomState(0).randint(0, 255, (40, 50, 3), "uint8"))
    classifier = hf.AutoModelForImageClassification
    pretrained("google/vit-base-patch16-224", classifier, image, hf.AutoImageProcessor)
np.savez("results.npz", **results)
