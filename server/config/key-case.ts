// Settings files keep the Go program's snake_case keys, while the API speaks camelCase.

type CamelCase<Key> = Key extends `${infer Head}_${infer Tail}`
  ? `${Head}${Capitalize<CamelCase<Tail>>}`
  : Key;

export type CamelKeys<Values> = { [Key in keyof Values as CamelCase<Key>]: Values[Key] };

export function camelKeys<Values extends object>(values: Values): CamelKeys<Values> {
  return renameKeys(values, (key) =>
    key.replaceAll(/_([a-z])/g, (_, letter: string) => letter.toUpperCase()),
  ) as CamelKeys<Values>;
}

export function snakeKeys(values: object): Record<string, unknown> {
  return renameKeys(values, (key) =>
    key.replaceAll(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`),
  );
}

function renameKeys(values: object, rename: (key: string) => string): Record<string, unknown> {
  return Object.fromEntries(Object.entries(values).map(([key, value]) => [rename(key), value]));
}
