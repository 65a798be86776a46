// Waivers name these, so they must not change.

export const UNTOUCHED_TABLES = 'untouched tables';
export const CHANGED_TABLES = 'changed tables';
export const INPUTS_AND_OUTPUTS = 'inputs and outputs';
export const SCHEMA = 'schema';
export const PERMISSIONS = 'permissions';
export const SOLUTION = 'solution';
export const ANYWHERE = 'anywhere';
