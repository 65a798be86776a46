at: 2026-12-31T09:52:57.977Z
by:
  kind: person
  name: Taskwright (model-written)
reason: Written, with its solution, verifier and examples
digest: 7ddb11d6c78cf5047e9db6cae385013e3a3136914fe6a13276121bc073ace2a3
state:
  name: lending-library
  version: 1
  digest: 57a849ae81dbb626c0eab82468fbc2604cd66d0cefa64d6b95c292065eaa0554
instruction: |
  Volunteers are going to check returned books in. Create a role `volunteer` that cannot log in, and make `petra` and `sam` members of it.

  Let `volunteer` read `books`, `copies` and `loans`, and only the columns `id`, `card_number` and `name` of `members`. Let `volunteer` update only `returned` in `loans` and `status` in `copies`.

  Revoke every privilege that was granted directly to `sam`, who helped out last year.

  Do not change anything else.
files:
  description.md: f81114fd8cd9ab311193b3fb48ecae180903a1555032ec5150cf5d023cdcd3aa
  examples/by-claude-which-could-not-see-the-verifier.yaml: 889273d8dbd8d2dd1b921f364c156708cf2c92f48eee30aff2d0c56838ae6525
  examples/leaves-sam-the-view-open-loans-which-shows-members-email-add.yaml: c13777de59ecd4aa0f580cdea1105ed21193d52b8cfe4389ecc057b89cf54d54
  examples/revokes-on-all-tables-and-also-grants-the-use-of-the-schema-.yaml: 264e04132ee5d5deacefa89f280970a4ca00d0f3822db87fa93955fd0fb39b7c
  expected.json: 3b066dba7f2d5f433e7afc383fb0a8b59789077f756aa0df415ba604407a2e31
  requirements.yaml: e55fd861de3cb2238f0d04115b03b6ad7e963329e24864b9be542b8e85c669df
  solution.yaml: d8016e15d6bf6b9896c7e697e306f807351915dcd409551bf5fe83ab4d8793a4
  verify.py: 1bae70ad4a0f56c484bd7781b60da06f0e13ff198837f9424ae55337897e263e
