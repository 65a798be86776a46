SELECT attname AS name, typcategory AS category, base AS type, attnotnull AS required,
  atthasdef OR attidentity <> '' AS defaulted, attgenerated <> '' AS computed,
  attidentity <> '' OR coalesce(pg_get_expr(adbin, adrelid) ~ 'nextval', false) AS serial,
  CASE WHEN base LIKE 'int_' THEN 0 WHEN base = 'numeric' AND atttypmod >= 4 THEN (atttypmod - 4) & 2047 ELSE 2 END AS scale,
  CASE WHEN typcategory = 'S' AND atttypmod > 4 THEN atttypmod - 4 END AS length,
  EXISTS (SELECT FROM pg_index WHERE indrelid = attrelid AND indisprimary AND attnum = ANY (indkey)) AS key,
  EXISTS (SELECT FROM pg_index WHERE indrelid = attrelid AND indisunique AND attnum = ANY (indkey)) AS unique,
  ARRAY(SELECT enumlabel FROM pg_enum WHERE enumtypid = t.oid ORDER BY enumsortorder) AS labels,
  (SELECT json_build_object('table', format('%I.%I', nspname, relname), 'column', p.attname)
    FROM pg_constraint k JOIN pg_class c ON c.oid = confrelid JOIN pg_namespace n ON n.oid = relnamespace
      JOIN pg_attribute p ON p.attrelid = confrelid AND p.attnum = confkey[1]
    WHERE conrelid = a.attrelid AND conkey = ARRAY[a.attnum] ORDER BY conname LIMIT 1) AS parent
FROM pg_attribute a JOIN pg_type own ON own.oid = atttypid
  JOIN LATERAL (SELECT oid, typname FROM pg_type WHERE oid = coalesce(nullif(own.typbasetype, 0), own.oid)) t (oid, base) ON true
  LEFT JOIN pg_attrdef ON adrelid = attrelid AND adnum = attnum
WHERE attrelid = $1::regclass AND attnum > 0 AND NOT attisdropped
ORDER BY attnum
