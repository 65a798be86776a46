instruction: |
  Rename the function `calc` to `net_price` throughout `src/`. Behaviour must not change, and `calc_tax` keeps its name.
state:
  src/pricing.py: |
    def calc_tax(amount):
        return amount * 0.2


    def calc(amount):
        return amount - calc_tax(amount)
  src/cart.py: |
    from pricing import calc, calc_tax


    def total(items):
        result = 0
        for item in items:
            result += calc(item)
        return result
  vendor/maths.py: "def calc(x):\n    return x\n"
solution:
  write:
    src/pricing.py: |
      def calc_tax(amount):
          return amount * 0.2


      def net_price(amount):
          return amount - calc_tax(amount)
    src/cart.py: |
      from pricing import net_price, calc_tax


      def total(items):
          result = 0
          for item in items:
              result += net_price(item)
          return result
wrong:
  blind replacement: { replace: { calc_tax: net_price_tax } }
  forgets the caller: { write: { src/cart.py: null } }
  forgets the import: { replace: { import net_price: import calc } }
  forgets the call: { replace: { net_price(item): calc(item) } }
  camel case: { replace: { net_price: netPrice } }
  returns inside the loop: { replace: { "    return result": "        return result" } }
  changes the rate: { replace: { "0.2": "0.25" } }
  flips a sign: { replace: { amount - calc: amount + calc } }
  only aliases it:
    {
      replace:
        {
          "def net_price(amount):\n    return amount - calc_tax(amount)\n": "def calc(amount):\n    return amount - calc_tax(amount)\n\n\nnet_price = calc\n",
        },
    }
  edits vendored code: { write: { vendor/maths.py: "def net_price(x):\n    return x\n" } }
valid:
  sorts the import: { replace: { "net_price, calc_tax": "calc_tax, net_price" } }
  one blank line between definitions: { replace: { "\n\n\n": "\n\n" } }
  no final newline: { replace: { "return result\n": return result } }
  an extra final newline: { replace: { "return result\n": "return result\n\n" } }
