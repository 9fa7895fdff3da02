// Between the editor's positions and gridlang's offsets. The editor counts UTF-16 units. gridlang
// counts code points, and leaves out the invisible ones.

import { INVISIBLES } from "./settings.js";

export class Positions {
  #starts = []; // the position of each character that gridlang counts, and of the end

  constructor(text) {
    let position = 0;
    for (const character of text) {
      if (!INVISIBLES.includes(character)) this.#starts.push(position);
      position += character.length;
    }
    this.#starts.push(position);
  }

  position(offset) {
    return this.#starts[offset] ?? this.#starts.at(-1);
  }

  range([start, end]) {
    return { from: this.position(start), to: this.position(end) };
  }

  offset(position) {
    return this.#starts.findIndex((start) => start >= position);
  }
}
