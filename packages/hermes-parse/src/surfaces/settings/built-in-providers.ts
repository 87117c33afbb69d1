export const BUILT_IN_PROVIDERS: {names:string[];endpoint?:string;credentials:string[]}[] = [];
export const BUILT_IN_MEMORY = new Map<string,string>();
