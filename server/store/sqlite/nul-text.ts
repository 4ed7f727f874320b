// The driver ends a bound text at its first NUL, without a word. Such a text goes as bytes
// instead, and the statement turns them back into text.

/** A string, a quoted name or a comment, in which nothing is a parameter; or else a parameter. */
const TOKEN = /'[^']*'|"[^"]*"|`[^`]*`|\[[^\]]*\]|--.*|\/\*[^]*?\*\/|(\?\d*|[:@$]\w+)/g;

export function holdsNul(value: unknown): value is string {
  return typeof value === 'string' && value.includes('\0');
}

export function asBytes(value: unknown): unknown {
  return holdsNul(value) ? Buffer.from(value) : value;
}

/** `values` has each parameter's value by its place from 0, or by its name. */
export function castingToText(sql: string, values: object): string {
  let count = 0;

  return sql.replace(TOKEN, (token, parameter?: string) => {
    if (!parameter) return token;

    const name = parameter.slice(1);
    const place = parameter.startsWith('?') ? Number(name) || count + 1 : 0;
    count = Math.max(count, place);
    const value: unknown = Reflect.get(values, place > 0 ? place - 1 : name);
    return holdsNul(value) ? `CAST(${parameter} AS TEXT)` : token;
  });
}
