export const searchTerms = (query: string): string[] => query.toLowerCase().split(/\s+/).filter(Boolean);
