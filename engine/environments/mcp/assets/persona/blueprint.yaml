# Inferred with no model: correct it, then populate.
# Read the values under "real", which come from real data.
# Fill a field by: enumeration, template, number, time, after, reference, model or real.
