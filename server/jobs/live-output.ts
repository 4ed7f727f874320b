/** An agent that is writing to a job's output. */
export interface Speaker {
  say: (text: string) => void;
  leave: () => void;
}

const MAX_LENGTH = 64_000;

/** A line is held back until it is whole, unless it grows longer than this. */
const MAX_HELD_LENGTH = 2000;

/** The end of what a job has printed. While several agents run, each line names its own. */
export class LiveOutput {
  text = '';

  #speakers = 0;
  #isShared = false;
  #lastWriter: object | null = null;

  print(text: string): void {
    this.#write(this, text);
  }

  join(name: string): Speaker {
    this.#speakers += 1;
    this.#isShared = this.#speakers > 1;

    let held = '';
    const release = (length: number): void => {
      if (length === 0) return;
      const lines = held.slice(0, length).replace(/\n$/, '').split('\n');
      held = held.slice(length);
      this.#endLine();
      this.#write(speaker, lines.map((line) => `[${name}] ${line}\n`).join(''));
    };

    const speaker: Speaker = {
      say: (text) => {
        if (!this.#isShared) return this.#write(speaker, text);
        held += text;
        release(held.lastIndexOf('\n') + 1);
        if (held.length > MAX_HELD_LENGTH) release(held.length);
      },
      leave: () => {
        release(held.length);
        this.#speakers -= 1;
      },
    };
    return speaker;
  }

  #write(writer: object, text: string): void {
    if (writer !== this.#lastWriter) this.#endLine();
    this.#lastWriter = writer;
    this.text = (this.text + text).slice(-MAX_LENGTH);
  }

  #endLine(): void {
    if (this.text !== '' && !this.text.endsWith('\n')) this.text += '\n';
  }
}
