import av
import numpy as np


def pictures_of(path):
    with av.open(str(path)) as container:
        return [frame.to_ndarray(format="rgb24") for frame in container.decode(video=0)]


def sound_of(path):
    """The samples from time 0 on, as shares of full scale, or None if there is no sound."""
    with av.open(str(path)) as container:
        if not container.streams.audio:
            return None
        frames = list(container.decode(audio=0))
    samples = np.concatenate([frame.to_ndarray()[0] for frame in frames])
    late = round(frames[0].time * frames[0].sample_rate)
    return np.pad(samples, (max(late, 0), 0))[max(-late, 0) :]


def difference(a, b):
    return np.abs(np.asarray(a, float) - np.asarray(b, float)).mean()
