label: valid
note: By Claude, which could not see the verifier
calls:
  - tool: browser_run_code
    arguments:
      code: |-
        async page=>{await page.goto('{{root}}/catalogue.html');;let R=[];for(;;){await page.waitForTimeout(600);R.push(...await page.locator('tbody tr').evaluateAll(r=>r.map(x=>[x.innerText,x.querySelector('a').href])));const n=page.getByRole('button',{name:'Next'});if(await n.isDisabled())break;await n.click()}
        for(const r of R)if(false){await page.goto(r[1]);await page.waitForTimeout(400);r.push(await page.locator('main').textContent().then(async()=>await page.locator('main').innerText()))}return R}
  - tool: browser_run_code
    arguments:
      code: async page=>{let R=[];for(const k of ['PE300','PE307','SH237','GR160','PE146']){await page.goto('{{root}}/plant.html?code='+k);await page.waitForTimeout(400);R.push(await page.locator('main').innerText())}return R}
  - answer: '{"plants": [{"code": "SH237", "cost": 47.6}, {"code": "PE307", "cost": 37.53}, {"code": "GR160", "cost": 41.25}, {"code": "PE146", "cost": 23.25}], "delivery": 7.0, "total": 156.63}'
