// Holds a game's window still and silent from outside, by keeping back its frames and suspending its audio.

// A swap is finished off in the frames that follow it.
const FRAMES_AFTER_A_SWAP = 3;

// Returns a function that takes {isStill, isMuted}. Call this before the engine starts.
export function holdable(view) {
  const requestFrame = view.requestAnimationFrame.bind(view);
  const [kept, speakers] = [[], []];
  let [isStill, isSilent, framesOwed] = [false, false, 0];

  const release = () => kept.splice(0).forEach((callback) => view.requestAnimationFrame(callback));
  view.requestAnimationFrame = (callback) =>
    requestFrame((time) => (isStill && framesOwed-- <= 0 ? kept.push(callback) : callback(time)));
  view.addEventListener("gamekiln:playing", () => {
    framesOwed = FRAMES_AFTER_A_SWAP;
    release();
  });

  view.AudioContext = class extends view.AudioContext {
    constructor(...given) {
      super(...given);
      speakers.push(this);
      if (isSilent) this.suspend();
    }

    resume() {
      return isSilent ? Promise.resolve() : super.resume();
    }
  };

  return (wanted) => {
    const wasSilent = isSilent;
    [isStill, isSilent] = [wanted.isStill, wanted.isStill || wanted.isMuted];
    if (!isStill) {
      framesOwed = 0;
      release();
    }
    if (isSilent !== wasSilent)
      for (const each of speakers) (isSilent ? each.suspend() : each.resume()).catch(() => {});
  };
}
