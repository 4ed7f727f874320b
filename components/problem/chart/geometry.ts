export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

/** `x` and `y` are its centre. */
export type Box = Point & Size;

/** Which way a chart reads: top to bottom, or left to right. */
export type Direction = 'TB' | 'LR';
