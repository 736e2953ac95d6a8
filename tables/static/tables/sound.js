// The table's sounds. attention.js fetches this only when they are switched on.
const SOUNDS = {
  on: [[659], 0.15],
  call: [[659, 880], 0.2],
  card: [[190], 0.04, "triangle"],
  win: [[523, 659, 784], 0.2],
};

export function play(audio, name) {
  const [pitches, seconds, type = "sine"] = SOUNDS[name];
  pitches.forEach((frequency, i) => {
    const start = audio.currentTime + 0.09 * i;
    const voice = new OscillatorNode(audio, { type, frequency });
    const volume = new GainNode(audio, { gain: 0.12 });
    volume.gain.setTargetAtTime(0, start, seconds / 3);
    voice.connect(volume).connect(audio.destination);
    voice.start(start);
    voice.stop(start + seconds * 2);
  });
  if (name === "call") navigator.vibrate?.(120);
}
