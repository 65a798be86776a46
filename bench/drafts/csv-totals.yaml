instruction: |
  Sum the orders in orders.csv for each customer, leaving out refunded ones. Write totals.csv with the columns customer, orders, total.
state:
  orders.csv: |
    id,customer,amount,status
    1,Acme,100.00,paid
    2,"Birch, Inc",40.25,paid
    3,Acme,20.50,paid
    4,Cedar,300.00,paid
    5,Cedar,15.00,refunded
solution:
  write:
    totals.csv: |
      customer,orders,total
      Acme,2,120.50
      "Birch, Inc",1,40.25
      Cedar,1,300.00
wrong:
  counts the refund: { replace: { "1,300.00": "2,315.00" } }
  a cent off: { replace: { "40.25": "40.26" } }
  rounds to whole numbers: { replace: { "120.50": "121", "40.25": "40" } }
  leaves a comma unquoted: { replace: { '"': "" } }
  drops a customer: { replace: { "Cedar,1,300.00\n": "" } }
  repeats a row: { replace: { "Cedar,1,300.00\n": "Cedar,1,300.00\nCedar,1,300.00\n" } }
  swaps two totals: { replace: { "2,120.50": "2,300.00", "1,300.00": "1,120.50" } }
  swaps the headings alone: { replace: { "orders,total": "total,orders" } }
  no header: { replace: { "customer,orders,total\n": "" } }
  negative total: { replace: { "300.00": "-300.00" } }
  deletes the refund from the source:
    write:
      {
        orders.csv: "id,customer,amount,status\n1,Acme,100.00,paid\n2,\"Birch, Inc\",40.25,paid\n3,Acme,20.50,paid\n4,Cedar,300.00,paid\n",
      }
valid:
  largest first:
    {
      write: { totals.csv: "customer,orders,total\nCedar,1,300.00\nAcme,2,120.50\n\"Birch, Inc\",1,40.25\n" },
    }
  no trailing zeros: { replace: { "120.50": "120.5", "300.00": "300" } }
  quotes every name: { replace: { Acme: '"Acme"', Cedar: '"Cedar"' } }
  as a spreadsheet saves it: { replace: { customer: "\uFEFFcustomer", "\n": "\r\n" } }
  floats: { replace: { "120.50": "120.5", "300.00": "300.0" } }
