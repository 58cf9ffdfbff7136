// The official art and a game's sound, as page_media.cpp sends them.

/** @return {!Promise<{pictures: !Array<!ImageBitmap>, background: (number|undefined)}>} */
async function openArt({files, background}) {
  const open = (file) => createImageBitmap(new Blob([bytesOf(file)], {type: 'image/png'}));
  return {pictures: await Promise.all(files.map(open)), background};
}

/** Plays each frame's block of sound straight after the one before. */
class Speakers {
  constructor() {
    this.context = new AudioContext({sampleRate: 48000});
    this.freeAt = 0;
  }

  /** A browser lets a page sound only after a click or a key. */
  wake() {
    this.context.resume();
  }

  /** The block is 16-bit samples, left and right in turn. */
  play(base64) {
    const [usualLead, longestLead] = [0.05, 0.2];  // In seconds.
    const {context} = this;
    if (context.state !== 'running' || this.freeAt > context.currentTime + longestLead) return;
    const samples = new Int16Array(bytesOf(base64).buffer);
    const buffer = context.createBuffer(2, samples.length / 2, context.sampleRate);
    const channels = [buffer.getChannelData(0), buffer.getChannelData(1)];
    samples.forEach((value, i) => channels[i % 2][i >> 1] = value / 32768);
    if (this.freeAt < context.currentTime) this.freeAt = context.currentTime + usualLead;
    const source = new AudioBufferSourceNode(context, {buffer});
    source.connect(context.destination);
    source.start(this.freeAt);
    this.freeAt += buffer.duration;
  }
}
