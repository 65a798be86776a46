label: valid
note: By Claude, which could not see the verifier
calls:
  - tool: browser_navigate
    arguments:
      url: "{{root}}/"
  - tool: browser_navigate
    arguments:
      url: "{{root}}/catalogue.html"
  - tool: browser_run_code
    arguments:
      code: |-
        async page=>{await page.goto('{{root}}/catalogue.html');await page.getByLabel('Kind').selectOption('Climber');await page.getByLabel('Evergreen').check();let R=[];for(;;){await page.waitForTimeout(600);R.push(...await page.locator('tbody tr').evaluateAll(r=>r.map(x=>[x.innerText,x.querySelector('a').href])));const n=page.getByRole('button',{name:'Next'});if(await n.isDisabled())break;await n.click()}
        for(const r of R)if(true){await page.goto(r[1]);await page.waitForTimeout(400);r.push(await page.locator('main').textContent().then(async()=>await page.locator('main').innerText()))}return R}
  - answer: CL195
