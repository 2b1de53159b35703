/** Numbers as one language writes them. */
export interface Numbers {
  /** With just so many decimals. */
  fixed: (value: number, decimals: number) => string;
  /** Whole, or with one decimal. */
  number: (value: number) => string;
  percent: (share: number, decimals: number) => string;
  /** A number and its noun. */
  count: (value: number, one: string, many: string) => string;
}

export function numbersIn(language: string): Numbers {
  const digits = (decimals: number): Intl.NumberFormatOptions => {
    return { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  };
  const number = new Intl.NumberFormat(language, { maximumFractionDigits: 1 }).format;
  return {
    number,
    fixed: (value, decimals) => value.toLocaleString(language, digits(decimals)),
    percent: (share, decimals) => share.toLocaleString(language, { style: "percent", ...digits(decimals) }),
    count: (value, one, many) => `${number(value)} ${number(value) === "1" ? one : many}`,
  };
}
