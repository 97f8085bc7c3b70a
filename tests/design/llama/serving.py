"""A real llama.cpp server with a real, very small model. Both are fetched on first use."""

import json
import os
import socket
import subprocess
import time
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path

import numpy as np

from tests.support.conda import TOOLS, program

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
_TENSORS = {
    "embed_tokens": "token_embd",
    "norm": "output_norm",
    "input_layernorm": "attn_norm",
    "post_attention_layernorm": "ffn_norm",
    "q_proj": "attn_q",
    "k_proj": "attn_k",
    "v_proj": "attn_v",
    "o_proj": "attn_output",
    "gate_proj": "ffn_gate",
    "up_proj": "ffn_up",
    "down_proj": "ffn_down",
}


@contextmanager
def llama_server(log, key, context=8192):
    """Yields its address."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [program("llama-server", "llama.cpp=*=cpu*"), "--model", model_file(), "--host", "127.0.0.1"]
    # One thread: two spin against each other on a busy machine, and take many times as long.
    command += ["--port", port, "--ctx-size", context, "--parallel", 1, "--threads", 1, "--seed", 1, "--api-key", key]
    with open(log, "wb") as stream, subprocess.Popen(list(map(str, command)), stdout=stream, stderr=stream) as server:
        try:
            while not _is_up(port):
                assert server.poll() is None, log.read_text(encoding="utf-8", errors="replace")
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            server.kill()


def _is_up(port):
    with suppress(OSError), urllib.request.urlopen(f"http://127.0.0.1:{port}/health", timeout=5):
        return True
    return False


def model_file():
    path = TOOLS / "smollm2-135m-instruct-q8.gguf"
    if not path.exists():
        from huggingface_hub import hf_hub_download

        names = ("config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors")
        partial = path.with_suffix(f".{os.getpid()}")
        _convert(*(Path(hf_hub_download(MODEL, name)) for name in names), partial)
        partial.replace(path)
    return path


def _convert(config_file, tokenizer_file, tokenizer_config_file, weights_file, out):
    """The model comes as safetensors, and conda-forge's llama.cpp has no converter."""
    import gguf

    config, tokenizer, chat = (
        json.loads(each.read_bytes()) for each in (config_file, tokenizer_file, tokenizer_config_file)
    )
    heads = {"attn_q": config["num_attention_heads"], "attn_k": config["num_key_value_heads"]}
    writer = gguf.GGUFWriter(out, "llama")
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(heads["attn_q"])
    writer.add_head_count_kv(heads["attn_k"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    vocabulary, special = tokenizer["model"]["vocab"], {token["content"] for token in tokenizer["added_tokens"]}
    tokens = sorted(vocabulary, key=vocabulary.get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens])
    writer.add_token_merges(
        [each if isinstance(each, str) else " ".join(each) for each in tokenizer["model"]["merges"]]
    )
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    writer.add_chat_template(chat["chat_template"])
    for name, values in _bfloat16_tensors(weights_file):
        steps = name.split(".")
        kind = _TENSORS[steps[-2]]
        if kind in heads:  # llama.cpp pairs the halves of each head's rotary dimensions the other way.
            values = values.reshape(heads[kind], 2, -1, values.shape[1]).swapaxes(1, 2).reshape(values.shape)
        name = (f"blk.{steps[2]}." if "layers" in steps else "") + f"{kind}.weight"
        stored_as = gguf.GGMLQuantizationType.Q8_0 if values.ndim == 2 else gguf.GGMLQuantizationType.F32
        writer.add_tensor(name, gguf.quantize(values, stored_as), raw_dtype=stored_as)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def _bfloat16_tensors(path):
    """numpy has no such type, but it is the upper half of a float32."""
    data = memoryview(path.read_bytes())
    start = 8 + int.from_bytes(data[:8], "little")
    for name, entry in json.loads(bytes(data[8:start])).items():
        if name != "__metadata__":
            assert entry["dtype"] == "BF16"
            halves = np.frombuffer(data[start:][slice(*entry["data_offsets"])], "<u2")
            yield name, (halves.astype("<u4") << 16).view("<f4").reshape(entry["shape"])
