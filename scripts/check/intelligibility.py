"""Count how many of the ten sentences' 28 words a speech recogniser understands.

Not part of the tests: it needs `pip install torch transformers` and downloads the model.

    PYTHONPATH=. python scripts/check/intelligibility.py [MODEL]
"""

import re
import sys

import numpy as np
from transformers import pipeline

from flyby.sound.block import OUTPUT_RATE, built_in_block
from flyby.sound.speech import ship_speech
from flyby.sound.words import Sentence

MODEL_RATE = 16000  # Hz
NEEDED = 24

# Other spellings of the same sounds. Near misses, such as "calm" for "com", do not count.
SAME_SOUND = {
    "orks": "oorxx",
    "orcs": "oorxx",
    "disintegrate": "desintegrate",
    "hyperspace": "hyper space",
    "upcom": "up com",
    "comm": "com",
}


def as_heard(sentence):
    """What `flyby say` plays, between two silences, at the model's rate."""
    signal = np.pad(ship_speech(sentence).render(built_in_block()), OUTPUT_RATE // 4)
    count = round(len(signal) * MODEL_RATE / OUTPUT_RATE)
    return np.fft.irfft(np.fft.rfft(signal, norm="forward"), count, norm="forward")


def main(model="openai/whisper-tiny"):
    recognise = pipeline("automatic-speech-recognition", model=model)
    options = {"language": "en", "num_beams": 1, "max_new_tokens": 20}
    understood = total = 0
    for sentence in Sentence:
        text = recognise(as_heard(sentence).astype(np.float32), generate_kwargs=options)["text"]
        heard = " ".join(SAME_SOUND.get(w, w) for w in re.findall("[a-z]+", text.lower())).split()
        said = sentence.lower().split()
        right = sum(word in heard for word in said)
        understood, total = understood + right, total + len(said)
        print(f"{right}/{len(said)}  {sentence:<26}{text.strip()}")
    print(f"{model} understood {understood} of {total} words")
    return 0 if understood >= NEEDED else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
