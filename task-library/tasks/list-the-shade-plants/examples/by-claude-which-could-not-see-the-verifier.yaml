label: valid
note: By Claude, which could not see the verifier
calls:
  - tool: browser_run_code
    arguments:
      code: |-
        async page=>{await page.goto('{{root}}/catalogue.html');await page.getByLabel('Light').selectOption('Full shade');let R=[];for(;;){await page.waitForTimeout(600);R.push(...await page.locator('tbody tr').evaluateAll(r=>r.map(x=>[x.innerText,x.querySelector('a').href])));const n=page.getByRole('button',{name:'Next'});if(await n.isDisabled())break;await n.click()}
        for(const r of R)if(true){await page.goto(r[1]);await page.waitForTimeout(400);r.push(await page.locator('main').textContent().then(async()=>await page.locator('main').innerText()))}return R}
  - answer: |-
      | Name | Price |
      |---|---|
      | Snowy woodrush | £6.20 |
      | Foamflower | £6.75 |
      | Hart's tongue fern | £8.50 |
      | Soft shield fern | £9.25 |
      | Sweet box | £13.50 |
      | Japanese aralia | £18.00 |
