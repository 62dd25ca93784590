# Checks an installation of the macro. It creates only free SSM parameters, under /<stack name>/.
#
#   aws cloudformation deploy --stack-name lists-smoke-test --template-file examples/smoke-test.yaml
#   aws cloudformation describe-stacks --stack-name lists-smoke-test --query 'Stacks[0].Outputs'
#   aws cloudformation delete-stack --stack-name lists-smoke-test
#
# Each output has the value to expect beside it. The template also leans on points that AWS does not document,
# marked "Tries", so that a failure tells you which notation to avoid.
Transform:
  - Name: ListExtensions
    # Tries: that a macro may add Rules. If not, leave Pin out.
    Parameters: {Pin: true}
Description: Smoke test of the ListExtensions macro

Parameters:
  Colours:
    Type: CommaDelimitedList
    Default: red,green,blue
  Nothing:
    Type: CommaDelimitedList
    Default: ""
  # Tries: a Number, which may reach the macro as a number or as text.
  Count:
    Type: Number
    Default: 2
  # Tries: that a NoEcho value survives the macro, which may be sent it masked.
  Secret:
    Type: String
    NoEcho: true
    Default: not-a-secret
  # Tries: that a value from SSM is left for CloudFormation. This public parameter holds "eu-west-1".
  FromSsm:
    Type: AWS::SSM::Parameter::Value<String>
    Default: /aws/service/global-infrastructure/regions/eu-west-1

# Tries: that an unknown section gets as far as the macro. If not, write the value where it is used.
Locals:
  Sizes: [small, large]

Conditions:
  SecretIsIntact: !Equals [!Ref Secret, not-a-secret]

Resources:
  Colour:
    Map: {colour: !Ref Colours}
    Type: AWS::SSM::Parameter
    Properties:
      Name: !Sub /${AWS::StackName}/colour/${colour}
      Type: String
      Value: !Sub ${colour::Index}:${colour}

  # A blank list has no items, so this family has no members.
  Never:
    Map: {item: !Ref Nothing}
    Type: AWS::SSM::Parameter
    Properties:
      Name: !Sub /${AWS::StackName}/never/${item}
      Type: String
      Value: !Ref item

  # Tries: that the long form of a family's name gets as far as the macro. If not, write `Slot:`.
  Fn::Map::Slot:
    Map:
      number: {"Fn::Range": !Ref Count}
    Type: AWS::SSM::Parameter
    Properties:
      Name: !Sub /${AWS::StackName}/slot/${number}
      Type: String
      Value: !Sub ${number}:${FromSsm}

  Spliced:
    Type: AWS::SSM::Parameter
    Properties:
      Name: !Sub /${AWS::StackName}/spliced
      Type: String
      Value: !Join
        - "-"
        - - start
          - !If [SecretIsIntact, [secret, intact], [changed]]
          - !Ref Sizes
          - end

Outputs:
  Colours:
    Value: !GetAtt Colour.*.Value  # expect: 0:red,1:green,2:blue
  Green:
    Value: !GetAtt Colour.green.Value  # expect: 1:green
  Slots:
    Value: !GetAtt Slot.*.Value  # expect: 0:eu-west-1,1:eu-west-1
  Spliced:
    Value: !GetAtt Spliced.Value  # expect: start-secret-intact-small-large-end
