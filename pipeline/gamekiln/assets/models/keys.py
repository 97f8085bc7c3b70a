"""Clips as the game plays them: only straight lines between keys, so that posing needs no sine."""

from dataclasses import replace

import numpy as np

from gamekiln.assets.models.model import NO_OFFSET, Clip, Floats, ModelError, Track
from gamekiln.assets.models.posing import sample, world_matrices
from gamekiln.assets.models.rig import Rig
from gamekiln.graph.suggest import quote

TICKS_A_SECOND = 60
MAX_SECONDS = 300
_WIDEST_STEP = 0.1
"""In half-angles. Over this, a straight line between two rotations is within a fiftieth of a degree of the arc."""
_STILL = 1e-5


def straightened(clip: Clip, rig: Rig, label: str) -> Clip:
    """Tracks that leave a bone at rest are dropped; one of them stays if that is what makes the clip so long."""
    if clip.length > MAX_SECONDS:
        message = f"{label}: the clip {quote(clip.name)} lasts {clip.length:g} seconds; the limit is {MAX_SECONDS}"
        raise ModelError(message, 'cut it up, or leave it out of "clips" in the model\'s .bake.json')
    tracks = []
    for track in map(_straight, clip.tracks):
        rest = np.array(NO_OFFSET[track.channel] if clip.additive else getattr(rig.nodes[track.node], track.channel))
        slack = _STILL * max(float(np.abs(track.values).max()), 0.01)
        if np.abs(track.values - track.values[0]).max() > slack:
            tracks.append(track)
        elif np.abs(track.values[0] - rest).max() > slack:
            tracks.append(replace(track, times=track.times[:1], values=track.values[:1]))
    if replace(clip, tracks=tracks).length < clip.length:
        tracks.append(Track(0, "translation", np.array([clip.length]), np.zeros((1, 3))))
    return replace(clip, tracks=tracks)


def on_the_spot(clip: Clip, rig: Rig, height: float) -> Clip:
    """A walk that carries the whole model forward would leave its entity behind, so the drift is taken out."""
    world, tracks = world_matrices(rig.model), []
    for track in clip.tracks:
        parent = world[max(rig.nodes[track.node].parent, 0)][:3, :3]
        drift = parent @ (track.values[-1, :3] - track.values[0, :3]) * (1, 0, 1)
        span = track.times[-1] - track.times[0]
        if track.channel == "translation" and span > 0 and np.linalg.norm(drift) > 0.1 * height:
            shares = ((track.times - track.times[0]) / span)[:, None]
            track = replace(track, values=track.values - shares * (np.linalg.pinv(parent) @ drift))
        tracks.append(track)
    return replace(clip, tracks=tracks)


def _straight(track: Track) -> Track:
    times = track.times
    if track.interpolation == "CUBICSPLINE":
        ticks = np.arange(max(times[0], 0) * TICKS_A_SECOND // 1, times[-1] * TICKS_A_SECOND) / TICKS_A_SECOND
        times = np.unique(np.concatenate([times, ticks]).round(6))
        track = Track(track.node, track.channel, times, sample(track, times))
    if track.channel != "rotation":
        return track
    values: Floats = track.values / np.linalg.norm(track.values, axis=1, keepdims=True)
    if track.interpolation == "LINEAR" and len(times) > 1:
        angles = np.arccos(np.minimum(np.abs((values[1:] * values[:-1]).sum(axis=1)), 1.0))
        pieces = np.maximum(np.ceil(angles / _WIDEST_STEP), 1).astype(int)
        if pieces.max() > 1:
            starts = np.concatenate([[0], np.cumsum(pieces)])
            times = np.interp(np.arange(starts[-1] + 1), starts, times)
            values, given = sample(track, times), values
            values[starts] = given
    flips = np.cumprod(np.where((values[1:] * values[:-1]).sum(axis=1) < 0, -1.0, 1.0))
    return replace(track, times=times, values=values * np.concatenate([[1.0], flips])[:, None])
