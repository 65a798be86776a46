label: valid
note: By Claude, which could not see the verifier
calls:
  - tool: write_file
    arguments:
      path: "{{root}}/staff/payroll/period-3.csv"
      content: |
        id,name,regular_hours,overtime_hours,gross_pay
        E01,Amara Quill,151.00,2.50,2537.90
        E02,Tobias Renner,152.00,10.50,2382.05
        E04,Ines Valdry,152.00,4.50,2254.25
        E05,Kofi Lindqvist,150.50,3.00,2294.00
        E07,Mei Thornbury,151.50,3.00,2121.60
        E08,Rafi Oakeshott,93.50,0.00,1196.80
        E09,Noor Pellham,80.50,0.00,998.20
        E11,Jonas Achterberg,83.50,0.00,1002.00
        E12,Zoë Marchetti,84.50,0.00,1014.00
        E13,Dara Winslade,38.50,0.00,462.00
