/** An export in chit's format: mostly values for a thousand keys, with notes and roll-ups. */
export function chitExport(entries: number): string {
  const idOf = (n: number): string => n.toString(16).padStart(10, '0');
  const ts = '2026-01-01T00:00:00.000';
  const meta = { created: ts, created_by: 'lead', fields: { status: ['open', 'done'] } };
  const origin = { host: 'host', cwd: '/project', pid: 1, branch: 'main', head: '6020429' };

  const events = Array.from({ length: entries }, (_, n) => {
    const common = {
      id: idOf(n),
      ts,
      author: `worker-${n % 8}`,
      origin,
      text: `Step ${n} is done`,
    };
    const key = `task-${n % 1000}`;
    if (n === 0) return { ...common, type: 'create' };
    if (n % 50 === 0) return { ...common, type: 'rollup', children: [idOf(n - 1), idOf(n - 2)] };
    if (n % 5 === 0) return { ...common, type: 'note', kind: 'handoff', key };
    return { ...common, type: 'set', key, fields: { status: 'done' }, evidence: [`run:${n}`] };
  });

  const header = { ledger_export: 1, slug: 'fleet', scope: 'A fleet', meta };
  return [header, ...events].map((line) => `${JSON.stringify(line)}\n`).join('');
}
