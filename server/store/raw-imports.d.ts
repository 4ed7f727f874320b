/** A file's text, inlined by the bundler. */
declare module '*?raw' {
  const text: string;
  export default text;
}

interface ImportMeta {
  /** The text of one file in each folder that the star stands for, by path. Inlined too. */
  glob<Text>(
    pattern: string,
    options: { query: '?raw'; import: 'default'; eager: true },
  ): Record<string, Text>;
}
