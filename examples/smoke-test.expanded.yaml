Description: Smoke test of the ListExtensions macro

Parameters:
  Colours:
    Type: CommaDelimitedList
    Default: red,green,blue
  Nothing:
    Type: CommaDelimitedList
    Default: ""
  Count:
    Type: Number
    Default: 2
  Secret:
    Type: String
    NoEcho: true
    Default: not-a-secret
  FromSsm:
    Type: AWS::SSM::Parameter::Value<String>
    Default: /aws/service/global-infrastructure/regions/eu-west-1

Rules:
  ListExtensionsPinColours:
    Assertions:
      - Assert:
          Fn::EachMemberIn:
            - !Ref Colours
            - - red
              - green
              - blue
        AssertDescription: Colours was fixed when this template was expanded. To change it, submit the original template again.
      - Assert:
          Fn::EachMemberIn:
            - - red
              - green
              - blue
            - !Ref Colours
        AssertDescription: Colours was fixed when this template was expanded. To change it, submit the original template again.
  ListExtensionsPinCount:
    Assertions:
      - Assert: !Equals [!Ref Count, "2"]
        AssertDescription: Count was fixed when this template was expanded. To change it, submit the original template again.
  ListExtensionsPinNothing:
    Assertions:
      - Assert:
          Fn::EachMemberIn:
            - !Ref Nothing
            - - ""
        AssertDescription: Nothing was fixed when this template was expanded. To change it, submit the original template again.
      - Assert:
          Fn::EachMemberIn:
            - - ""
            - !Ref Nothing
        AssertDescription: Nothing was fixed when this template was expanded. To change it, submit the original template again.

Conditions:
  SecretIsIntact: !Equals [!Ref Secret, not-a-secret]

Resources:
  ColourRed:
    Type: AWS::SSM::Parameter
    Properties:
      Name: !Sub /${AWS::StackName}/colour/red
      Type: String
      Value: 0:red

  ColourGreen:
    Type: AWS::SSM::Parameter
    Properties:
      Name: !Sub /${AWS::StackName}/colour/green
      Type: String
      Value: 1:green

  ColourBlue:
    Type: AWS::SSM::Parameter
    Properties:
      Name: !Sub /${AWS::StackName}/colour/blue
      Type: String
      Value: 2:blue

  Slot0:
    Type: AWS::SSM::Parameter
    Properties:
      Name: !Sub /${AWS::StackName}/slot/0
      Type: String
      Value: !Sub 0:${FromSsm}

  Slot1:
    Type: AWS::SSM::Parameter
    Properties:
      Name: !Sub /${AWS::StackName}/slot/1
      Type: String
      Value: !Sub 1:${FromSsm}

  Spliced:
    Type: AWS::SSM::Parameter
    Properties:
      Name: !Sub /${AWS::StackName}/spliced
      Type: String
      Value: !Join
        - "-"
        - - start
          - !If [SecretIsIntact, secret, !Ref AWS::NoValue]
          - !If [SecretIsIntact, intact, !Ref AWS::NoValue]
          - !If [SecretIsIntact, !Ref AWS::NoValue, changed]
          - small
          - large
          - end

Outputs:
  Colours:
    Value: !Join
      - ","
      - - !GetAtt ColourRed.Value
        - !GetAtt ColourGreen.Value
        - !GetAtt ColourBlue.Value
  Green:
    Value: !GetAtt ColourGreen.Value
  Slots:
    Value: !Join [",", [!GetAtt Slot0.Value, !GetAtt Slot1.Value]]
  Spliced:
    Value: !GetAtt Spliced.Value
