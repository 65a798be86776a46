/** How long a server asks to be left alone: in seconds, until a date, or in OpenAI's milliseconds. */
export function retryAfterMs(headers: Headers | undefined): number | undefined {
  const [exact = '', value = '', date = ''] = ['retry-after-ms', 'retry-after', 'date'].map(
    (name) => headers?.get(name) ?? '',
  );
  const isNumber = (text: string): boolean => /^\d+(\.\d+)?$/.test(text);
  if (isNumber(exact)) return Number(exact);
  if (isNumber(value)) return Number(value) * 1000;
  // By the server's clock, since this machine's may be wrong.
  const ms = Date.parse(value) - (Date.parse(date) || Date.now());
  return Number.isNaN(ms) ? undefined : Math.max(0, ms);
}
