/** What the agent itself has said, message by message. */
export class Speech {
  private readonly ended: string[] = [];
  private open = '';

  /** Adds to the message being written. */
  add(piece: string): void {
    this.open += piece;
  }

  endMessage(): void {
    if (this.open.trim()) this.ended.push(this.open);
    this.open = '';
  }

  /** Takes back the last characters of the message being written. */
  retract(length: number): void {
    this.open = this.open.slice(0, this.open.length - length);
  }

  /** Whether `text` has been said, however it was divided among messages. */
  includes(text: string): boolean {
    return unspaced(this.ended.join('') + this.open).includes(unspaced(text));
  }

  /** In order. A message that is said again, as after a retry, counts only where it stands last. */
  get messages(): string[] {
    const all = this.open.trim() ? [...this.ended, this.open] : this.ended;
    const seen = new Set<string>();

    return all
      .toReversed()
      .filter((message, index, lastFirst) => {
        const isRepeated = seen.has(message) || lastFirst[index - 1]?.startsWith(message);
        seen.add(message);
        return !isRepeated;
      })
      .reverse();
  }
}

export const BETWEEN_MESSAGES = '\n\n';

export function joinMessages(messages: readonly string[]): string {
  return messages
    .map((message, index) => (index < messages.length - 1 ? message.trimEnd() : message))
    .join(BETWEEN_MESSAGES);
}

function unspaced(text: string): string {
  return text.replace(/\s+/g, '');
}
