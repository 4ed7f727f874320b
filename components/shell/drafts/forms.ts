/** The fields that are saved together. What a pattern captures tells one such form from another. */
const FORMS = [
  /^(?:title|context)$/,
  /^(?:deferral|deferralDate)$/,
  /^new-problem:/,
  /^decide-now:/,
  /^supersede:(.+):\w+$/,
  /^(?:comparer|comparison):(.+)$/,
  /^(.+):(?:title|description)$/,
  /^(.+):(?:quote|source)$/,
];

/** The same for the fields of one form. Any other field is a form by itself. */
export function formOf(field: string): string {
  const form = FORMS.find((pattern) => pattern.test(field));
  return form ? `${form.source} ${form.exec(field)?.[1] ?? ''}` : field;
}
