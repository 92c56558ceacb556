"""Works the lab through the events that a window would send."""

import numpy as np

from flyby.lab.design import FIRST_TERRAIN
from flyby.viewer.input.events import LEFT, Button, Chord, Drag, Hover, Key, Typed
from flyby.viewer.scenes.lab import LabScene
from flyby.viewer.scenes.scene import SessionState
from flyby.viewer.session import Session

SIZE, SEED = (960, 540), 7


class Student:
    def __init__(self, scene=None, terrain=FIRST_TERRAIN, size=SIZE):
        self.told, self.size = [], size
        scene = scene or LabScene(SessionState(), terrain, SEED)
        self.session = Session(scene, self.told.append, muted=True)
        if isinstance(scene, LabScene):
            self.lab.gui.let_go()
            self.wait()

    @property
    def lab(self):
        return self.session.scene.lab

    @property
    def state(self):
        return self.lab.state

    @property
    def terrain(self):
        return self.state.design.terrain

    @property
    def page(self):
        return self.session.frame().view

    def do(self, *events, frames=1):
        for event in events:
            self.session.handle(event)
        for _ in range(frames):
            self.session.advance(0.02, self.size)

    def wait(self):
        """Until the step has unfolded."""
        for _ in range(2):
            self.lab.page(self.size, 10.0)
        self.do(frames=1)

    def tap(self, *keys):
        for key in keys:
            self.do(Key(key), Key(key, False), frames=2)

    def step(self, number):
        self.tap(str(number))
        self.wait()

    def strike(self, chord):
        """Some keys arrive twice: as a chord, and as a control."""
        self.do(Chord(chord), *[Key(chord)] * (chord in ("Esc", "Enter")), frames=4)

    def type(self, text):
        self.strike("Ctrl+A")
        self.do(Typed(text), frames=2)

    def place(self, name, across=0.5):
        (left, top), (right, bottom) = self.lab.gui.places[name]
        return left + across * (right - left), (top + bottom) / 2

    def press(self, at, button=LEFT, ctrl=False):
        self.do(Hover(at), frames=2)
        self.do(Button(button, True, at, ctrl))

    def click(self, name, across=0.5, button=LEFT, ctrl=False):
        self.press(at := self.place(name, across), button, ctrl)
        self.do(Button(button, False, at), frames=3)

    def drag(self, start, by):
        self.press(start := self.place(start) if isinstance(start, str) else start)
        for share in (0.5, 1.0):
            self.do(Drag(LEFT, end := tuple(np.add(start, np.multiply(by, share))), (0, 0)))
        self.do(Button(LEFT, False, end), frames=2)

    def save(self, name):
        self.strike("Ctrl+S")
        self.type(name)
        self.strike("Enter")
